import { signal } from "@preact/signals";
import { toast } from "../ui/toast";
import { forget, namesStored, otherTabsWrites, store, stored } from "./settings";

// Unsaved work is kept in the browser's storage, so that it outlasts its tab.

const PREFIX = "unsaved.";

/** How the list of unsaved work shows a draft, and opens it. */
export interface DraftLabel {
  title: string;
  address: string;
}

export interface StoredDraft<Work = unknown> extends DraftLabel {
  id: string;
  /** What it is a draft of, starting with its area, as in "analysis.<game's ID>". Each tab can have one of its own. */
  subject: string;
  changedMs: number;
  /** Differs after every write, so that a tab can tell whether another has written since it looked. */
  stamp: string;
  work: Work;
}

const writes = signal(0);

function noteWrite() {
  writes.value = writes.peek() + 1;
}

const randomName = () => Math.random().toString(36).slice(2);

const read = <Work>(id: string) => stored<Partial<StoredDraft<Work>>>(PREFIX + id, {});

/** All drafts, the newest first. */
function allDrafts<Work>(): StoredDraft<Work>[] {
  const drafts = namesStored(PREFIX).map((name) => read<Work>(name.slice(PREFIX.length)));
  const whole = drafts.filter((draft): draft is StoredDraft<Work> => draft.subject !== undefined);
  return whole.sort((a, b) => b.changedMs - a.changedMs);
}

/** The drafts of an area, such as "analysis". A component that calls this is drawn again when they change. */
export function draftsIn(area: string): StoredDraft[] {
  // Reading these two signals is what subscribes the caller.
  void [writes.value, otherTabsWrites.value];
  return allDrafts().filter(({ subject }) => subject.startsWith(`${area}.`));
}

/** Has this tab open a draft, and not the newest one of its subject. */
export function chooseDraft({ subject, id }: Pick<StoredDraft, "subject" | "id">) {
  store(PREFIX + subject, id, "sessionStorage");
}

export function discardDraft(id: string) {
  forget(PREFIX + id);
  noteWrite();
}

/** Where one screen keeps its unsaved work. It never overwrites or removes a change that another tab has made. */
export class DraftSlot<Work> {
  /** The draft as this tab last read or wrote it. */
  private last: StoredDraft<Work> | undefined;
  private warned = false;
  private spareKey = randomName();

  constructor(private readonly subject: string) {}

  /** Takes up the draft that this tab has worked on, or else the newest one. */
  resume(): Work | undefined {
    const drafts = allDrafts<Work>().filter(({ subject }) => subject === this.subject);
    const chosen = stored(PREFIX + this.subject, "", "sessionStorage");
    this.last = drafts.find(({ id }) => id === chosen) ?? drafts[0];
    return this.last?.work;
  }

  /** Names the work, also after a reload, until it is saved or given up. */
  get key(): string {
    return this.last?.id ?? this.spareKey;
  }

  /** The ID of the stored draft, unless another tab has changed it since. */
  private ownID(): string | undefined {
    return this.last && read(this.last.id).stamp === this.last.stamp ? this.last.id : undefined;
  }

  write(work: Work, label: DraftLabel) {
    const id = this.ownID() ?? randomName();
    const draft = { ...label, id, subject: this.subject, changedMs: Date.now(), stamp: randomName(), work };
    if (store(PREFIX + id, draft)) {
      this.last = draft;
      chooseDraft(draft);
      noteWrite();
    } else if (!this.warned) {
      this.warned = true;
      toast("This browser has no room for unsaved work. Save before you leave this screen.");
    }
  }

  /** Removes the draft, once it has been saved or given up. */
  clear() {
    const id = this.ownID();
    if (id) discardDraft(id);
    this.last = undefined;
    this.spareKey = randomName();
  }
}
