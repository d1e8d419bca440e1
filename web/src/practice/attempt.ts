import { signal } from "@preact/signals";
import { Explorer } from "../analysis/explorer";
import { blankRecord } from "../analysis/record";
import { type Node, pathTo } from "../analysis/tree";
import { api } from "../api/client";
import type { PracticeAnswer, PracticeExercise, PracticeRatingChange } from "../api/wire";
import { sound } from "../board/sounds";
import { pause } from "../ui/pause";
import { messageOf, sentence } from "../ui/words";

const REPLY_MS = 500;

/** Where a learner is in an exercise. Only while it is "solving" may they move. */
export type Stage =
  | { name: "solving"; text?: string; revealed?: string }
  | { name: "judging" }
  | { name: "wrong"; answer: PracticeAnswer; node: Node }
  | { name: "done"; answer: PracticeAnswer };

/** One showing of an exercise. The server judges each move, and keeps the result. */
export class Attempt {
  readonly explorer: Explorer;
  readonly stage = signal<Stage>({ name: "solving" });
  readonly rating = signal<PracticeRatingChange | undefined>(undefined);
  /** The position of the exercise. */
  readonly posed: Node;
  /** The position in which the learner is to move now. */
  private asked: Node;

  constructor(
    private readonly exercise: PracticeExercise,
    private readonly server: Pick<typeof api, "preview" | "tryMove" | "reveal"> = api,
  ) {
    this.explorer = new Explorer(blankRecord(exercise.start), Infinity, server);
    this.posed = this.explorer.current.value;
    this.asked = this.posed;
  }

  private tryTo(node: Node) {
    const moves = pathTo(node).map(({ move }) => move);
    return { exercise: this.exercise.id, moves: moves.slice(this.posed.ply) };
  }

  async play(move: string) {
    const before = this.stage.value;
    if (before.name !== "solving") return;
    this.stage.value = { name: "judging" };
    const node = await this.explorer.play(move);
    if (!node) {
      this.stage.value = before;
      return;
    }
    try {
      await this.hear(await this.server.tryMove(this.exercise.start.game, this.tryTo(node)), node);
    } catch (error) {
      this.again(`${sentence(messageOf(error))}. Play your move again.`);
    }
  }

  private async hear(answer: PracticeAnswer, node: Node) {
    this.rating.value ??= answer.rating;
    if (!answer.right || answer.done) {
      sound(answer.right ? "right" : "wrong");
      this.stage.value = answer.right ? { name: "done", answer } : { name: "wrong", answer, node };
      return;
    }
    await pause(REPLY_MS);
    if (!(await this.explorer.follow(answer.moves?.[0] ?? ""))) throw new Error(this.explorer.failure.value);
    this.asked = this.explorer.current.value;
    this.stage.value = { name: "solving", text: `Right. The answer is ${this.asked.move}. Keep going.` };
  }

  /** Plays out why a try was wrong. */
  showWhy() {
    const stage = this.stage.value;
    if (stage.name === "wrong") this.explorer.replay(stage.node, stage.answer.moves ?? []);
  }

  /** Takes back a try. */
  again(text?: string, revealed?: string) {
    this.explorer.go(this.asked);
    this.stage.value = { name: "solving", text, revealed };
  }

  async reveal() {
    const { asked } = this;
    const { move, rating } = await this.server.reveal(this.exercise.start.game, this.tryTo(asked));
    this.rating.value ??= rating;
    const isStillAsked = asked === this.asked && ["solving", "wrong"].includes(this.stage.value.name);
    if (isStillAsked) this.again(`Play ${move}.`, move);
  }
}
