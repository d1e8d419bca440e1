import { computed, effect, signal } from "@preact/signals";
import { api } from "../api/client";
import { hasCode } from "../api/request";
import type { GameRecord, RecordMove } from "../api/wire";
import { store, stored } from "../app/settings";
import type { Explorer } from "./explorer";

const keyOf = ({ id, start, moves }: GameRecord) => `draft.${id ?? JSON.stringify([start, moves])}`;

/** Puts a draft's notes on a game that may have gone on since. Where they differ, the draft is a variation. */
function merge(game: RecordMove[], draft: RecordMove[]): RecordMove[] {
  const shared = game.findIndex(({ move }, ply) => draft[ply]?.move !== move);
  if (shared < 0) return draft;
  const [first, ...rest] = draft.slice(shared);
  const variations = first && [[{ ...first, variations: undefined }, ...rest], ...(first.variations ?? [])];
  const played = game.slice(shared).map((move, i) => (i === 0 ? { ...move, variations } : move));
  return [...draft.slice(0, shared), ...played];
}

/** A record with the unsaved work that this tab has on it. Without any, it is the record itself. */
export function draftOf(record: GameRecord): GameRecord {
  const draft = stored(keyOf(record), record, "sessionStorage");
  const playedOn = record.kind !== "imported" && draft.saves !== record.saves;
  return playedOn ? { ...record, intro: draft.intro, moves: merge(record.moves, draft.moves) } : draft;
}

// No count of edits equals this, so the work is unsaved from the start.
const NEVER_SAVED = -1;

/** The unsaved work in an explorer. It is kept in the tab's storage, so that a reload or a step away loses nothing. */
export class Draft {
  /** The explorer's count of edits when it last equaled the stored record. */
  private readonly savedEdits = signal(NEVER_SAVED);
  /** The version of the stored record that the work is based on. The server refuses to replace any other. */
  private saves: number | undefined;

  readonly unsaved = computed(() => this.explorer.userEdits.value !== this.savedEdits.value);

  constructor(
    private readonly opened: GameRecord,
    private readonly explorer: Explorer,
    private readonly server: Pick<typeof api, "add" | "replace"> = api,
  ) {
    this.saves = explorer.record.saves;
    if (opened.id && explorer.record === opened) this.savedEdits.value = 0;
  }

  private record(): GameRecord {
    return { ...this.explorer.toRecord(), saves: this.saves };
  }

  /** Writes each edit to the tab's storage, until the returned function is called. */
  watch(): () => void {
    return effect(() => {
      const edits = this.explorer.userEdits.value;
      if (edits > Math.max(this.savedEdits.peek(), 0)) store(keyOf(this.opened), this.record(), "sessionStorage");
    });
  }

  /** Saves the work in the library, and returns its ID there. */
  async save(): Promise<string | undefined> {
    const edits = this.explorer.userEdits.value;
    const { id, saves } = await this.write();
    store(keyOf(this.opened), null, "sessionStorage");
    this.saves = saves;
    this.savedEdits.value = edits;
    return id;
  }

  /** Replaces an imported game. A game that was played here, or changed or deleted elsewhere, gets a copy. */
  private async write(): Promise<GameRecord> {
    try {
      if (this.opened.kind === "imported") return await this.server.replace(this.record());
    } catch (error) {
      if (!hasCode(error, "not_found", "conflict")) throw error;
    }
    return this.server.add(this.record());
  }
}
