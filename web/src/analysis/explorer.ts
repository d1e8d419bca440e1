import { batch, signal } from "@preact/signals";
import { api } from "../api/client";
import { hasCode } from "../api/request";
import type { GameRecord, Preview, Ref } from "../api/wire";
import { predictedFrame } from "../board/predict";
import { dismissToast, toast, toastError } from "../ui/toast";
import { messageOf } from "../ui/words";
import { addChild, lineFrom, movesFrom, type Node, pathTo, treeOf } from "./tree";

// A line that plays by itself pauses this long after each move, so that it can be followed.
const REPLAY_MS = 850;

export function blankRecord({ moves = [], ...start }: Ref): GameRecord {
  return { start, players: ["", ""], outcome: { result: "none" }, moves: moves.map((move) => ({ move })) };
}

/** A tree of variations on a board where either side may move. The server works out each position as it is visited. */
export class Explorer {
  readonly root: Node;
  readonly current;
  /** The position on the board: the current node's or, until that has arrived, the previous or a predicted one. */
  readonly shown = signal<Preview | undefined>(undefined);
  readonly failure = signal("");
  /** Counts the changes of the tree, whose nodes are not signals. */
  readonly treeVersion = signal(0);
  /** Counts those that are the user's, and so worth saving. */
  readonly userEdits = signal(0);
  /** Numbers the user's requests. A late answer or a running replay stops when the number has changed. */
  private request = 0;

  constructor(
    readonly record: GameRecord,
    ply: number,
    private readonly server: Pick<typeof api, "preview"> = api,
  ) {
    this.root = treeOf(record);
    this.current = signal(this.root);
    this.step(ply);
  }

  private changed() {
    this.treeVersion.value++;
    this.userEdits.value++;
  }

  refAt(node: Node, ...more: string[]): Ref {
    return { ...this.record.start, moves: [...pathTo(node).map(({ move }) => move), ...more] };
  }

  private async previewOf(node: Node): Promise<Preview> {
    node.preview ??= await this.server.preview(this.refAt(node));
    return node.preview;
  }

  async go(node: Node) {
    this.request++;
    this.current.value = node;
    try {
      const preview = node.preview ?? (await this.previewOf(node));
      if (this.current.value === node) this.shown.value = preview;
      // Load the next position ahead, so that a step forward shows at once.
      if (node.children[0]) this.previewOf(node.children[0]).catch(() => {});
    } catch (error) {
      this.failure.value = messageOf(error);
      if (this.shown.value) toastError(error);
    }
  }

  step(by: number) {
    const node = this.current.value;
    const line = by < 0 ? [this.root, ...pathTo(node)].reverse() : lineFrom(node);
    return this.go(line[Math.min(Math.abs(by), line.length - 1)] ?? node);
  }

  /** Goes to the next or the previous alternative to the current move. */
  sidestep(by: number) {
    const node = this.current.value;
    const siblings = node.parent?.children ?? [node];
    return this.go(siblings.at((siblings.indexOf(node) + by) % siblings.length) ?? node);
  }

  /** Plays a move, and returns its node unless it is refused. */
  async play(move: string): Promise<Node | undefined> {
    const from = this.current.value;
    const { preview } = from;
    if (!preview || this.shown.value !== preview) return undefined;
    this.request++;
    const request = this.request;
    const frame = predictedFrame(preview, move);
    dismissToast();
    if (frame) this.shown.value = { ...preview, frame };
    try {
      const next = await this.server.preview(this.refAt(from, move));
      const child = this.childOf(from, next.last?.move ?? move);
      child.preview = next;
      if (request === this.request) batch(() => this.go(child));
      return child;
    } catch (error) {
      // The server numbers the move in the line that it was sent, which means nothing here.
      toast(hasCode(error, "illegal_move") ? error.cause : messageOf(error));
      if (request === this.request) this.shown.value = preview;
      return undefined;
    }
  }

  private childOf(parent: Node, move: string, explains?: Node): Node {
    const known = parent.children.find((child) => child.move === move);
    if (known) return known;
    if (parent.parent && this.endsGame(parent, explains !== undefined)) {
      // The game must still end where it did, so a move after its end goes in a variation that repeats the last move.
      const repeated = parent.parent.children.find((other) => other !== parent && other.move === parent.move);
      return this.childOf(repeated ?? this.addMove(parent.parent, parent.move, explains), move, explains);
    }
    return this.addMove(parent, move, explains);
  }

  private endsGame(node: Node, forCoach: boolean): boolean {
    return lineFrom(this.root).at(-1) === node && (forCoach || this.toRecord().outcome.result !== "none");
  }

  private addMove(parent: Node, move: string, explains?: Node): Node {
    const child = Object.assign(addChild(parent, { move }), { explains });
    if (explains) this.treeVersion.value++;
    else this.changed();
    return child;
  }

  /** Adds legal moves to the tree, and plays through them until something else is asked for. */
  async replay(from: Node, moves: string[], explains?: Node) {
    const line = [from];
    for (const move of moves) line.push(this.childOf(line.at(-1) ?? from, move, explains));
    for (const node of line) {
      const going = this.go(node);
      const request = this.request;
      await going;
      await new Promise((resolve) => setTimeout(resolve, node === from ? REPLAY_MS / 2 : REPLAY_MS));
      if (request !== this.request) return;
    }
  }

  stop() {
    this.request++;
  }

  /** Makes the current line the main one. */
  promote() {
    for (const node of pathTo(this.current.value)) {
      if (node.parent) node.parent.children = [node, ...node.parent.children.filter((other) => other !== node)];
    }
    this.changed();
  }

  /** Removes the current move with all that follows it, and returns the way to undo that. */
  prune(): () => void {
    const node = this.current.value;
    const parent = node.parent ?? node;
    const place = parent.children.indexOf(node);
    parent.children = parent.children.filter((child) => child !== node);
    this.changed();
    this.go(parent);
    return () => {
      parent.children = parent.children.toSpliced(place, 0, node);
      this.changed();
      this.go(node);
    };
  }

  comment(text: string) {
    this.current.value.comment = text;
    this.changed();
  }

  toRecord(withReview = false): GameRecord {
    const moves = movesFrom(this.root.children[0], withReview);
    const mainLine = (line: { move: string }[]) => line.map(({ move }) => move).join();
    // A result such as a resignation holds only while the main line is the one that was played.
    const outcome = mainLine(moves) === mainLine(this.record.moves) ? this.record.outcome : { result: "none" as const };
    return { ...this.record, intro: this.root.comment, moves, outcome };
  }
}
