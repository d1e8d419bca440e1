import { batch, computed, signal } from "@preact/signals";
import { api, type Commands } from "../api/client";
import { follow } from "../api/follow";
import { hasCode } from "../api/request";
import type { Frame, Snapshot } from "../api/wire";
import { predictedFrame } from "../board/predict";
import { seatOf } from "../board/seats";
import { gameUI } from "../games";
import { dismissToast, toast, toastError } from "../ui/toast";
import { messageOf } from "../ui/words";
import { isOver, loneSeat, onlyBots } from "./table";

export type SessionServer = Pick<typeof api, "table" | "frame" | "command"> & { follow: typeof follow };

/** Whether an offer of this player's has gone, with no move or rematch to explain that. */
function wasDeclined(before: Snapshot, now: Snapshot): boolean {
  const offers = ["drawOffer", "undoOffer", "rematchOffer"] as const;
  const gone = offers.some(
    (offer) => before[offer] === loneSeat(before) && before[offer] !== undefined && now[offer] === undefined,
  );
  return gone && before.revision === now.revision && !now.rematch;
}

/** Whether one move of a bot is all that has happened between two tables. */
function botHasAnswered(before: Snapshot, now: Snapshot): boolean {
  const mover = before.players[seatOf(before.frame, before.frame.turn)];
  return !!mover.bot && now.revision === before.revision + 1 && now.steps.length === before.steps.length + 1;
}

/** The page's side of one live game. It touches no DOM, so a test can drive it with a server of its own. */
export class Session {
  readonly table = signal<Snapshot | undefined>(undefined);
  readonly connection = signal<"up" | "down" | "gone">("up");
  /** An earlier frame that the player has stepped back to. */
  readonly browsed = signal<Frame | undefined>(undefined);
  /** A move that is shown before the server has confirmed it. */
  private readonly predicted = signal<Frame | undefined>(undefined);
  /** The ply last asked for while browsing. Its frame may not have arrived yet. */
  private wantedPly: number | undefined;
  /** The commands on their way by which this player may be ending their own offer. */
  private withdrawals = 0;
  /** The answer to a move that is on its way. */
  private moving: Promise<Snapshot | undefined> | undefined;
  /** A move that will be played as soon as it is this player's turn. */
  readonly premove = signal<string | undefined>(undefined);
  /** When the table arrived. Its clocks count down from then, until the connection is lost. */
  private receivedAt = 0;
  private lostAt: number | undefined;
  /** The undos that are on their way, one after another. */
  private undoing: Promise<unknown> = Promise.resolve();
  /** Why the connection is down. */
  failure = "";

  readonly frame = computed(() => this.browsed.value ?? this.predicted.value ?? this.table.value?.frame);
  readonly canMove = computed(() => this.reasonToWait() === undefined);
  /** The color for which a move may be chosen ahead. */
  readonly premoveColor = computed(() => {
    const table = this.table.value;
    const seat = table && loneSeat(table);
    if (!table || seat === undefined || isOver(table) || this.browsed.value || this.canMove.value) return undefined;
    return table.frame.colors[seat];
  });

  constructor(
    readonly id: string,
    private readonly server: SessionServer = { ...api, follow },
  ) {}

  /** Follows the game until the returned function is called. */
  connect(): () => void {
    return this.server.follow(
      this.id,
      // The server may have restarted and begun its versions again, so a socket's first message is always taken.
      (table, first) => this.accept(table, first),
      // The socket goes on trying even for a game that is gone, since a deletion can be undone.
      () => this.refresh(),
    );
  }

  /** How long the running clock has run since the table arrived. It stands still while the server is away. */
  elapsedMs(): number {
    return (this.lostAt ?? performance.now()) - this.receivedAt;
  }

  private async refresh() {
    try {
      this.accept(await this.server.table(this.id));
    } catch (error) {
      this.failure = messageOf(error);
      this.lostAt ??= performance.now();
      this.connection.value = hasCode(error, "not_found") ? "gone" : "down";
    }
  }

  private accept(table: Snapshot, evenIfOlder = false) {
    const known = this.table.value;
    this.lostAt = undefined;
    this.connection.value = "up";
    // A command's answer and the socket's message can arrive in either order.
    if (known && table.version <= known.version && !evenIfOlder) return;
    this.receivedAt = performance.now();
    if (known && this.withdrawals === 0 && wasDeclined(known, table)) toast("Your offer is declined.");
    if (known?.undoOffer !== undefined && table.steps.length < known.steps.length) toast("The move is taken back.");
    batch(() => {
      this.table.value = table;
      if (known?.revision === table.revision) return;
      this.predicted.value = undefined;
      const advanced = table.steps.length > (known?.steps.length ?? 0);
      const swapped = known?.frame.colors[0] !== table.frame.colors[0];
      if (!advanced) this.stopBrowsing();
      if (!advanced || swapped || isOver(table)) this.cancelPremove();
    });
    if (known?.revision !== table.revision) this.playPremove(table);
  }

  cancelPremove() {
    this.premove.value = undefined;
  }

  private playPremove(table: Snapshot) {
    const move = this.premove.value;
    if (!move || this.premoveColor.value) return;
    this.cancelPremove();
    if (!this.canMove.value) return;
    // A swap is the one legal move that is not drawn ahead.
    if (predictedFrame(table, move) || gameUI(table.rules.game).cellsOf(move).length === 0) this.move(move);
    else toast(`${move} is not possible now.`);
  }

  private reasonToWait(): string | undefined {
    const table = this.table.value;
    if (!table || isOver(table)) return "The game is over.";
    if (table.seats.length === 0) return onlyBots(table) ? "You are watching two bots play." : "You are watching.";
    if (this.browsed.value) return "This is an earlier position. Go to the last move to play on.";
    const seat = seatOf(table.frame, table.frame.turn);
    return this.predicted.value || !table.seats.includes(seat) ? "Wait for your turn." : undefined;
  }

  /** Plays a typed move, or keeps it for the player's turn if it could be a move then. */
  enter(text: string) {
    const color = this.premoveColor.value;
    const { rules } = this.table.value ?? {};
    if (!color || !rules) return this.move(text);
    const move = gameUI(rules.game).readMove(this.frame.value?.view, text, color);
    this.premove.value = move;
    if (!move) toast(`“${text}” is not a move that you could play next.`);
  }

  /** Takes a move back. Two bots are paused first, or their next move could overtake the command. */
  undo(): Promise<unknown> {
    this.undoing = this.undoing.then(async () => {
      const table = this.table.value;
      const resting = table && onlyBots(table) ? await this.send("playback", { paused: true }) : table;
      if (resting?.canUndo) await this.send("undo", { revision: resting.revision });
    });
    return this.undoing;
  }

  async move(move: string) {
    const table = this.table.value;
    const reason = this.reasonToWait();
    if (!table || reason) return toast(reason ?? "");
    dismissToast();
    const predicted = predictedFrame(table, move);
    this.predicted.value = predicted;
    const moving = this.send("moves", { revision: table.revision, move });
    this.moving = moving;
    await moving;
    if (this.moving === moving) this.moving = undefined;
    if (this.predicted.value === predicted) this.predicted.value = undefined;
  }

  /** Sends a command. If it is refused, says why and shows the game as the server has it. */
  async send<Name extends keyof Commands>(name: Name, body: Commands[Name]): Promise<Snapshot | undefined> {
    const mayWithdraw = name.startsWith("decline-") || name === "free-seat";
    if (mayWithdraw) this.withdrawals++;
    try {
      // A command that follows a move on its way is meant for the position after it.
      const moved = name !== "moves" && this.moving ? await this.moving : undefined;
      const current = moved && "revision" in body ? { ...body, revision: moved.revision } : body;
      const table = await this.command(name, current, moved ?? this.table.value);
      this.accept(table);
      return table;
    } catch (error) {
      toastError(error);
      this.cancelPremove();
      await this.refresh();
      return undefined;
    } finally {
      if (mayWithdraw) this.withdrawals--;
    }
  }

  /** An undo or a resignation that only a bot's answer has overtaken still means the same, and is sent again. */
  private async command<Name extends keyof Commands>(name: Name, body: Commands[Name], before: Snapshot | undefined) {
    try {
      return await this.server.command(this.id, name, body, before);
    } catch (error) {
      if (!before || !hasCode(error, "conflict") || (name !== "undo" && name !== "resign")) throw error;
      const now = await this.server.table(this.id);
      if (!botHasAnswered(before, now)) throw error;
      return this.server.command(this.id, name, { ...body, revision: now.revision }, now);
    }
  }

  async browse(ply: number) {
    if (ply >= (this.table.value?.steps.length ?? 0)) return this.stopBrowsing();
    const wanted = Math.max(ply, 0);
    this.wantedPly = wanted;
    try {
      const frame = await this.server.frame(this.id, wanted);
      if (this.wantedPly === wanted) this.browsed.value = frame;
    } catch (error) {
      if (this.wantedPly === wanted) this.wantedPly = this.browsed.value?.ply;
      toastError(error);
    }
  }

  /** Steps from the ply last asked for, so that quick presses add up. */
  step(by: number) {
    return this.browse((this.wantedPly ?? this.table.value?.steps.length ?? 0) + by);
  }

  private stopBrowsing() {
    this.wantedPly = undefined;
    this.browsed.value = undefined;
  }
}
