import { batch, signal } from "@preact/signals";
import { api } from "../api/client";
import { hasCode } from "../api/request";
import { AWAY, untilAnswered } from "../api/retry";
import type { GameRecord, Preview, Ref } from "../api/wire";
import { predictedFrame } from "../board/predict";
import { pause } from "../ui/pause";
import { dismissToast, toast } from "../ui/toast";
import { messageOf } from "../ui/words";
import { wasPlayedHere } from "./record";
import { addChild, lineFrom, movesFrom, type Node, pathTo, treeOf } from "./tree";

// A line that plays by itself pauses this long after each move, so that it can be followed.
const REPLAY_MS = 850;

/** A tree of variations on a board where either side may move. The server works out each position as it is visited. */
export class Explorer {
  readonly root: Node;
  readonly current;
  /** The position on the board: the current node's or, until that has arrived, the previous or a predicted one. */
  readonly shown = signal<Preview | undefined>(undefined);
  /** Why the board does not show the current node. */
  readonly failure = signal("");
  /** Counts the changes of the tree, whose nodes are not signals. */
  readonly treeVersion = signal(0);
  /** Counts those that are the user's, and so worth saving. */
  readonly userEdits = signal(0);
  /** Numbers the user's requests. A late answer or a running replay stops when the number has changed. */
  private request = 0;
  /** The moves of a game that was played here, starting with the root. They stay the main line. */
  private readonly played: Node[] | undefined;

  constructor(
    readonly record: GameRecord,
    ply: number,
    private readonly server: Pick<typeof api, "preview"> = api,
  ) {
    this.root = treeOf(record);
    this.played = wasPlayedHere(record) ? lineFrom(this.root) : undefined;
    this.current = signal(this.root);
    this.step(ply);
  }

  private changed() {
    this.treeVersion.value++;
    this.userEdits.value++;
  }

  /** The line that counts as the game, starting with the root. */
  gameLine(): Node[] {
    return this.played ?? lineFrom(this.root);
  }

  wasPlayed(node: Node): boolean {
    return this.played?.[node.ply] === node;
  }

  refAt(node: Node, ...more: string[]): Ref {
    return { ...this.record.start, moves: [...pathTo(node).map(({ move }) => move), ...more] };
  }

  private async previewOf(node: Node): Promise<Preview> {
    node.preview ??= await this.server.preview(this.refAt(node));
    return node.preview;
  }

  /** Goes to a node, and reports whether the board shows it. While the server is away, that takes until it is back. */
  async go(node: Node): Promise<boolean> {
    this.request++;
    this.current.value = node;
    const wanted = () => this.current.peek() === node;
    const showAway = () => {
      this.failure.value = AWAY;
    };
    try {
      const preview = node.preview ?? (await untilAnswered(() => this.previewOf(node), wanted, showAway));
      if (!wanted()) return false;
      this.shown.value = preview;
      this.failure.value = "";
      // Load the next position ahead, so that a step forward shows at once.
      if (node.children[0]) this.previewOf(node.children[0]).catch(() => {});
      return true;
    } catch (error) {
      if (wanted()) this.failure.value = messageOf(error);
      return false;
    }
  }

  /** Follows some moves from the start, as far as the tree has them. */
  goAlong(moves: string[]) {
    let node = this.root;
    for (const move of moves) {
      const next = node.children.find((child) => child.move === move);
      if (!next) break;
      node = next;
    }
    return this.go(node);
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
    if (known && !explains) this.claim(known);
    if (known) return known;
    if (parent.parent && this.endsGame(parent, explains !== undefined)) {
      // The game must still end where it did, so a move after its end goes in a variation that repeats the last move.
      const repeated = parent.parent.children.find((other) => other !== parent && other.move === parent.move);
      return this.childOf(repeated ?? this.addMove(parent.parent, parent.move, explains), move, explains);
    }
    return this.addMove(parent, move, explains);
  }

  /** Makes the coach's moves up to a node the user's own, so that they are saved. */
  private claim(node: Node) {
    const coached = pathTo(node).filter(({ explains }) => explains);
    for (const each of coached) each.explains = undefined;
    if (coached.length > 0) this.changed();
  }

  private endsGame(node: Node, forCoach: boolean): boolean {
    if (this.played) return this.played.at(-1) === node;
    return lineFrom(this.root).at(-1) === node && (forCoach || this.toRecord().outcome.result !== "none");
  }

  private addMove(parent: Node, move: string, explains?: Node): Node {
    const child = Object.assign(addChild(parent, { move }), { explains });
    if (explains) {
      this.treeVersion.value++;
    } else {
      this.claim(parent);
      this.changed();
    }
    return child;
  }

  /** Adds the variations and comments of an earlier version of this game. Moves since taken back become a variation. */
  addNotesOf(earlier: GameRecord) {
    const pairs: [Node, Node][] = [[treeOf(earlier), this.root]];
    for (const [source, target] of pairs) {
      target.comment = source.comment || target.comment;
      for (const child of source.children) pairs.push([child, this.childOf(target, child.move)]);
    }
  }

  /** Plays a move that is known to be legal, and reports whether the board shows it. */
  follow(move: string): Promise<boolean> {
    return this.go(this.childOf(this.current.value, move));
  }

  /** Adds legal moves to the tree, and plays through them until something else is asked for. */
  async replay(from: Node, moves: string[], explains?: Node) {
    const line = [from];
    for (const move of moves) line.push(this.childOf(line.at(-1) ?? from, move, explains));
    for (const node of line) {
      const going = this.go(node);
      const request = this.request;
      await going;
      await pause(node === from ? REPLAY_MS / 2 : REPLAY_MS);
      if (request !== this.request) return;
    }
  }

  stop() {
    this.request++;
  }

  /** The place among its alternatives that promoting gives a node. */
  private bestPlace(node: Node): number {
    const first = node.parent?.children[0];
    return first && first !== node && this.wasPlayed(first) ? 1 : 0;
  }

  canPromote(): boolean {
    return pathTo(this.current.value).some((node) => node.parent?.children[this.bestPlace(node)] !== node);
  }

  /** Makes the current line the main one or, in a game that was played here, its first variation. */
  promote() {
    for (const node of pathTo(this.current.value)) {
      const others = node.parent?.children.filter((other) => other !== node) ?? [];
      if (node.parent) node.parent.children = others.toSpliced(this.bestPlace(node), 0, node);
    }
    this.claim(this.current.value);
    this.changed();
  }

  /** Removes the current move with all that follows it, and returns the way to undo that. */
  prune(): () => void {
    const node = this.current.value;
    if (this.wasPlayed(node)) throw new Error("A move that was played stays in its game. Save a copy to change it.");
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
    this.claim(this.current.value);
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
