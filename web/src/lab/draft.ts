import { batch, computed, signal } from "@preact/signals";
import { parse, stringify } from "smol-toml";
import { api } from "../api/client";
import { query } from "../api/request";
import type { RuleSet, RuleSetList } from "../api/wire";
import { DraftSlot } from "../app/drafts";
import { changed, type History, historyOf, redone, undone } from "./history";
import { find, freeName, originOf, withName } from "./ruleSets";
import { saveRules } from "./saving";
import { distance } from "./settings";

export const addressOf = ({ game, name }: RuleSet) => `/lab/${game}${query({ name })}`;

/** The rule set that the editor is changing. */
interface Source {
  set: RuleSet;
  builtIn: boolean;
  /** The editor's text while nothing is changed. For a built-in set, it has the name of a copy. */
  clean: string;
}

/** What the browser keeps. It holds its source, so that it can be opened even if that has been deleted. */
interface Work {
  source: Source;
  opened: RuleSet;
  text: string;
}

/** The editor writes a file in a layout of its own, so only texts in that layout can be compared. */
const savedSource = (set: RuleSet): Source => ({ set, builtIn: false, clean: stringify(parse(set.text)) });

function sourceOf(ruleSets: RuleSetList, set: RuleSet): Source {
  if (!ruleSets.builtIn.includes(set)) return savedSource(set);
  return { set, builtIn: true, clean: withName(set.text, freeName(ruleSets, set)) };
}

const slotFor = (game: string, name: string) => new DraftSlot<Work>(`rules.${game}.${name.toUpperCase()}`);

/** A rule set in the editor, with the user's unsaved work on it. The browser keeps that work until it is saved. */
export class RulesDraft {
  readonly history;
  readonly source;
  private readonly ruleSets;
  /** The rule set as it was when it was opened. Saving does not change this. */
  private readonly opened;

  readonly text = computed(() => this.history.value.value);
  readonly unsaved = computed(() => this.text.value !== this.source.value.clean);

  /** Opens a rule set with any unsaved work on it. It returns undefined if there is neither. */
  static open(ruleSets: RuleSetList, game: string, name: string): RulesDraft | undefined {
    const set = find(ruleSets, { game, name });
    const slot = slotFor(game, name);
    const work = slot.resume();
    if (work) return new RulesDraft(ruleSets, work, slot);
    if (!set) return undefined;
    const source = sourceOf(ruleSets, set);
    return new RulesDraft(ruleSets, { source, opened: set, text: source.clean }, slot);
  }

  private constructor(
    ruleSets: RuleSetList,
    work: Work,
    private slot: DraftSlot<Work>,
  ) {
    this.ruleSets = signal(ruleSets);
    this.history = signal(historyOf(work.text));
    this.source = signal(work.source);
    this.opened = signal(work.opened);
  }

  /** The source as the lab has it now. */
  private get listed(): RuleSet | undefined {
    return find(this.ruleSets.value, this.source.value.set);
  }

  /** What has happened to the source in another tab, or by an import, since the work on it began. */
  get fate(): "changed" | "gone" | undefined {
    if (!this.listed) return "gone";
    return this.listed.text === this.source.value.set.text ? undefined : "changed";
  }

  /** The rules with which a study compares these: those that were opened, or while they are the same, their origin. */
  get baseline(): RuleSet | undefined {
    const opened = this.opened.value;
    const ruleSets = this.ruleSets.value;
    const differs = (set: RuleSet) => distance({ ...opened, text: this.text.value }, set) > 0;
    if (differs(opened)) return opened;
    const origin = originOf(ruleSets, opened);
    return origin && differs(origin) ? origin : undefined;
  }

  /** Takes note of the lab's latest list. If there is no unsaved work, it shows the latest version. */
  follow(ruleSets: RuleSetList) {
    this.ruleSets.value = ruleSets;
    if (this.fate === "changed" && !this.unsaved.value) this.reopen();
  }

  edit(text: string, name?: string) {
    this.setHistory(changed(this.history.value, text, name));
  }

  undo() {
    this.setHistory(undone(this.history.value));
  }

  redo() {
    this.setHistory(redone(this.history.value));
  }

  discard() {
    this.slot.clear();
    this.reopen();
  }

  private reopen() {
    const set = this.listed;
    if (!set) return;
    const source = sourceOf(this.ruleSets.value, set);
    batch(() => {
      this.source.value = source;
      this.opened.value = set;
      this.history.value = historyOf(source.clean);
    });
  }

  private setHistory(history: History<string>) {
    this.history.value = history;
    if (!this.unsaved.value) return this.slot.clear();
    const work = { source: this.source.value, opened: this.opened.value, text: history.value };
    const { set, builtIn } = work.source;
    const name = String(parse(work.text).name);
    const title = builtIn || name !== set.name ? `${name}, from ${set.name}` : name;
    this.slot.write(work, { title, address: addressOf(set) });
  }

  /** The rules in their standard form. It fails if they are not valid. */
  async checked(): Promise<RuleSet> {
    const { fault, text = "", preview } = await api.checkRules(new Blob([this.text.value]));
    if (!preview) throw new Error(fault?.text);
    return { game: preview.rules.game, name: preview.rules.name, text };
  }

  /** Returns what was saved, or undefined if the user has called the saving off. */
  async save(): Promise<RuleSet | undefined> {
    const text = this.text.value;
    const { set, builtIn } = this.source.value;
    const rules = { ...(await this.checked()), origin: builtIn ? set.name : set.origin };
    const saved = await saveRules({ rules, own: builtIn ? undefined : set });
    if (!saved) return undefined;

    this.slot.clear();
    this.slot = slotFor(saved.game, saved.name);
    const ruleSets = this.ruleSets.value;
    const source = savedSource(saved);
    const history = this.history.value;
    batch(() => {
      this.ruleSets.value = { ...ruleSets, saved: [saved, ...ruleSets.saved] };
      this.source.value = source;
      // What was edited while the answer was on its way is unsaved work again.
      this.setHistory(history.value === text ? { ...history, value: source.clean, lastName: undefined } : history);
    });
    return saved;
  }
}
