/** Waits until every promise that can go on has done so. */
export const settle = () => new Promise((resolve) => setTimeout(resolve));

/** The requests to one route of a fake server. Each waits until the test answers it, so the test picks their order. */
export class Requests<Request, Answer> {
  readonly sent: Request[] = [];
  private readonly waiting: { resolve(answer: Answer): void; reject(error: Error): void }[] = [];

  send(request: Request): Promise<Answer> {
    this.sent.push(request);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** Answers the request with an index, or the last one. An error refuses it. */
  async answer(answer: Answer | Error, index = -1) {
    const request = this.waiting.at(index);
    if (!request) throw new Error("No such request was sent");
    if (answer instanceof Error) request.reject(answer);
    else request.resolve(answer);
    await settle();
  }
}
