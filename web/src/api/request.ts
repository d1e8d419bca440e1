import { guest } from "../app/guest";
import { onSite } from "../app/site";
import type { ErrorBody, FaultKind } from "./wire";

/** A request that failed. Code that must tell failures apart reads `code`, and never the message. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly code: FaultKind | "unreachable",
    /** The end of the message, without the place that precedes it. */
    override readonly cause = message,
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, ...codes: ApiError["code"][]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.code);
}

export const unreachable = () =>
  new ApiError(
    `Quarrel cannot be reached. ${onSite ? "Check your connection, and try again." : "Is it still running?"}`,
    "unreachable",
  );

const refusal = ({ error, code, cause }: ErrorBody) => new ApiError(error, code, cause);

/** Stands in for an error's body that is not JSON, such as Go's own answer to oversized headers. */
const bareError = (statusText: string): ErrorBody => ({ error: statusText, code: "internal" });

async function send(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Response> {
  const headers = guest.value && { Authorization: `Bearer ${guest.value.token.value}` };
  let response: Response;
  try {
    response = await fetch(`/api/${path}`, {
      method,
      signal,
      headers,
      body: body instanceof Blob ? body : body && JSON.stringify(body),
    });
  } catch {
    throw unreachable();
  }
  if (response.ok) return response;
  const failure: ErrorBody = await response.json().catch(() => bareError(response.statusText));
  throw refusal(failure);
}

export async function request<T>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<T> {
  const response = await send(method, path, body, signal);
  // The connection can also break in the middle of an answer.
  return response.json().catch(() => Promise.reject(unreachable()));
}

const creating = new Map<string, Promise<unknown>>();

/** Posts a request that makes something new. An equal one sent meanwhile, as by a double click, shares its answer. */
export function create<T>(path: string, body: object): Promise<T> {
  const key = path + JSON.stringify(body);
  if (!creating.has(key)) {
    const answer = request("POST", path, body).finally(() => creating.delete(key));
    creating.set(key, answer);
  }
  return creating.get(key) as Promise<T>;
}

/** Posts a request whose answer comes as lines of JSON. */
export async function stream<T extends object>(
  path: string,
  body: object,
  signal: AbortSignal,
  onLine: (line: T) => void,
) {
  const response = await send("POST", path, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { done, value } = await reader.read().catch(() => Promise.reject(unreachable()));
    if (done || signal.aborted) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const text of lines) {
      const line: T | ErrorBody = JSON.parse(text);
      if ("error" in line) throw refusal(line);
      onLine(line);
    }
  }
}

/** Posts a file. It uses the older interface because fetch cannot tell how much has been sent. */
export function upload<T>(path: string, file: Blob, onProgress: (share: number) => void): Promise<T> {
  return new Promise((resolve, reject) => {
    const post = new XMLHttpRequest();
    post.open("POST", `/api/${path}`);
    post.responseType = "json";
    post.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    post.onerror = () => reject(unreachable());
    post.onload = () =>
      post.status === 200 ? resolve(post.response) : reject(refusal(post.response ?? bareError(post.statusText)));
    post.send(file);
  });
}

/** A query string, with its "?", of the values that are not empty. */
export function query(values: Record<string, string | undefined>): string {
  const text = String(
    new URLSearchParams(Object.entries(values).filter((entry): entry is [string, string] => !!entry[1])),
  );
  return text && `?${text}`;
}
