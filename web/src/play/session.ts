import { batch, computed, signal } from "@preact/signals";
import { api, type Commands, Refusal } from "../api/client";
import { listen } from "../api/socket";
import type { Frame, Snapshot } from "../api/wire";
import { gameUI } from "../games";
import { other } from "../games/contract";
import { dismissToast, toast, toastError } from "../ui/toast";
import { isOver, people, seatOf } from "./words";

/** The page's side of one live game. */
export class Session {
  readonly table = signal<Snapshot | undefined>(undefined);
  readonly link = signal<"up" | "down" | "gone">("up");
  /** An earlier frame that the player has stepped back to. */
  readonly browsed = signal<Frame | undefined>(undefined);
  /** A move that is shown before the server has confirmed it. */
  private readonly foreseen = signal<Frame | undefined>(undefined);
  private wantedPly: number | undefined;

  readonly frame = computed(() => this.browsed.value ?? this.foreseen.value ?? this.table.value?.frame);
  readonly canMove = computed(() => this.reasonToWait() === undefined);

  constructor(readonly id: string) {}

  /** Follows the game until the returned function is called. */
  connect(): () => void {
    const stop = listen<Snapshot>(
      `tables/${this.id}/socket`,
      (table) => this.accept(table),
      async () => {
        await this.refresh();
        if (this.link.value === "gone") stop();
      },
    );
    return stop;
  }

  private async refresh() {
    try {
      this.accept(await api.table(this.id));
    } catch (error) {
      this.link.value = error instanceof Refusal && error.status === 404 ? "gone" : "down";
    }
  }

  private accept(table: Snapshot) {
    const known = this.table.value;
    this.link.value = "up";
    // An answer and the socket may overtake each other.
    if (known && table.version <= known.version) return;
    batch(() => {
      this.table.value = table;
      if (known?.revision === table.revision) return;
      this.foreseen.value = undefined;
      if (table.steps.length <= (known?.steps.length ?? 0)) this.stopBrowsing();
    });
  }

  private reasonToWait(): string | undefined {
    const table = this.table.value;
    if (!table || isOver(table)) return "The game is over.";
    if (people(table).length === 0) return "You are watching two bots play.";
    if (this.browsed.value) return "This is an earlier position. Go to the last move to play on.";
    const seat = seatOf(table.frame, table.frame.turn);
    return this.foreseen.value || table.players[seat].bot ? "Wait for your turn." : undefined;
  }

  async move(move: string) {
    const table = this.table.value;
    const reason = this.reasonToWait();
    if (!table || reason) return toast(reason ?? "");
    dismissToast();
    const { frame, revision } = table;
    const view = gameUI(table.setup.game).foresee(frame.view, move, frame.turn);
    const foreseen = view ? { ...frame, view, ply: frame.ply + 1, turn: other(frame.turn), position: "" } : undefined;
    this.foreseen.value = foreseen;
    await this.send("moves", { revision, move });
    if (this.foreseen.value === foreseen) this.foreseen.value = undefined;
  }

  /** Sends a command. If it is refused, says why and shows the game as it really stands. */
  async send<Name extends keyof Commands>(name: Name, body: Commands[Name]): Promise<Snapshot | undefined> {
    try {
      const table = await api.command(this.id, name, body);
      this.accept(table);
      return table;
    } catch (error) {
      toastError(error);
      await this.refresh();
      return undefined;
    }
  }

  async browse(ply: number) {
    if (ply >= (this.table.value?.steps.length ?? 0)) return this.stopBrowsing();
    const wanted = Math.max(ply, 0);
    this.wantedPly = wanted;
    try {
      const frame = await api.frame(this.id, wanted);
      if (this.wantedPly === wanted) this.browsed.value = frame;
    } catch (error) {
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
