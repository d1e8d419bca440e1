import { computed, effect, signal } from "@preact/signals";
import { api } from "../api/client";
import { hasCode } from "../api/request";
import type { GameRecord } from "../api/wire";
import { type DraftLabel, DraftSlot } from "../app/drafts";
import { Explorer } from "./explorer";
import { wasPlayedHere, withName } from "./record";

type Server = Pick<typeof api, "preview" | "add" | "replace" | "record" | "pgn">;

// No count of edits equals this, so a draft that is taken up is unsaved from the start.
const NEVER_SAVED = -1;

/** Where the work on a stored game is kept, by its ID. */
export const slotFor = (id: string) => new DraftSlot<GameRecord>(`analysis.${id}`);

/** A record on the analysis board, with the user's unsaved work on it. The browser keeps that work until it is saved. */
export class Draft {
  readonly explorer: Explorer;
  /** The record as the library has it, or as a link describes it. */
  readonly stored;
  /** The explorer's count of edits when it last equaled the stored record. */
  private readonly savedEdits = signal(0);
  /** The version of the stored record that the work is based on. The server refuses to replace any other. */
  private saves: number | undefined;
  private readonly slot: DraftSlot<GameRecord>;
  /** Replacements whose answers were lost. The library may have any of them. */
  private unanswered: GameRecord[] = [];

  readonly unsaved = computed(() => this.explorer.userEdits.value !== this.savedEdits.value);

  constructor(
    opened: GameRecord,
    { ply, resume }: { ply: number; resume: boolean },
    private readonly server: Server = api,
  ) {
    this.stored = signal(opened);
    this.slot = slotFor(opened.id ?? JSON.stringify([opened.start, opened.moves]));
    const work = resume ? this.slot.resume() : undefined;
    if (work) this.savedEdits.value = NEVER_SAVED;
    // A game that is played here may have gone on since, so its moves never come from the draft.
    const base = work && !wasPlayedHere(opened) ? work : opened;
    this.saves = base.saves;
    this.explorer = new Explorer(base, ply, server);
    if (work && base !== work) this.explorer.addNotesOf(work);
  }

  /** Whether the stored record has changed since the work began, so that saving must make a copy. */
  get overtaken(): boolean {
    return this.saves !== this.stored.value.saves;
  }

  /** The work, under the stored record's name. */
  record(withReview = false): GameRecord {
    const { tags, name } = this.stored.value;
    return { ...this.explorer.toRecord(withReview), tags, name, saves: this.saves };
  }

  /** Has the browser keep each edit, until the returned function is called. */
  watch(label: () => DraftLabel): () => void {
    return effect(() => {
      const edited = this.explorer.userEdits.value > Math.max(this.savedEdits.value, 0);
      if (edited) this.slot.write(this.record(), label());
    });
  }

  /** Has a record count as unsaved work though it has not been edited, as one that was just set up does. */
  keep() {
    this.explorer.userEdits.value++;
  }

  discard() {
    this.slot.clear();
  }

  /** Saves the work in the library, under a new name if one is given, and returns what is stored there. */
  async save(name?: string): Promise<GameRecord> {
    const edits = this.explorer.userEdits.value;
    const saved = await this.write(name === undefined ? this.record() : withName(this.record(), name));
    if (saved.id === this.stored.value.id) {
      this.saves = saved.saves;
      this.stored.value = saved;
    }
    this.slot.clear();
    // If there were edits meanwhile, this has the browser keep them again.
    this.savedEdits.value = edits;
    return saved;
  }

  /** Changes the stored record's name, and nothing else of it. The unsaved work stays unsaved. */
  async rename(name: string) {
    const wasCurrent = !this.overtaken;
    const renamed = await this.replace(withName(this.stored.value, name));
    if (wasCurrent) this.saves = renamed.saves;
    this.stored.value = renamed;
  }

  /** Replaces an imported game. A game that was played here, or changed or deleted elsewhere, gets a copy. */
  private async write(record: GameRecord): Promise<GameRecord> {
    try {
      if (record.kind === "imported") return await this.replace(record);
    } catch (error) {
      if (!hasCode(error, "not_found", "conflict")) throw error;
    }
    return this.server.add(record, this.slot.key);
  }

  /** A conflict with an earlier try of its own, whose answer was lost, is no conflict. */
  private async replace(record: GameRecord): Promise<GameRecord> {
    try {
      const replaced = await this.server.replace(record);
      this.unanswered = [];
      return replaced;
    } catch (error) {
      if (hasCode(error, "unreachable")) this.unanswered.push(record);
      if (!hasCode(error, "conflict")) throw error;
      const latest = await this.server.record(record.id ?? "");
      // The record itself counts too, since a reload forgets the earlier tries.
      if (!(await this.isAmong(latest, [record, ...this.unanswered]))) throw error;
      return this.replace({ ...record, saves: latest.saves });
    }
  }

  /** Compares records as PGN, in which the server spells equal ones alike. */
  private async isAmong(record: GameRecord, others: GameRecord[]): Promise<boolean> {
    const [own, ...theirs] = await Promise.all([record, ...others].map((each) => this.server.pgn(each)));
    return theirs.some(({ text }) => text === own?.text);
  }
}
