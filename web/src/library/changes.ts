import { signal } from "@preact/signals";
import { api, type Filter } from "../api/client";
import type { Deletion, RestoreCommand } from "../api/wire";
import { offersUndo, toast } from "../ui/toast";
import { counted, messageOf } from "../ui/words";

/** Counts this page's changes to the library and the lab, so that its lists know when to load again. */
export const libraryChanges = signal(0);

export function noteChange() {
  libraryChanges.value++;
}

/** The deletions that the toast's Undo restores. A deletion made while that toast shows is added to them. */
let undoable: Deletion[] = [];

async function restore(deletions: RestoreCommand[]) {
  try {
    for (const { kind, stamp } of deletions) await api.restore({ kind, stamp });
  } catch (error) {
    toast(`${messageOf(error)} (see Recently deleted, in the library)`);
  }
  noteChange();
}

const undo = () => restore(undoable);

export async function deleteGames(filter: Filter) {
  const deletion = await api.remove(filter);
  noteChange();
  if (deletion.games === 0) return toast("That is already deleted.");
  undoable = [...(offersUndo(undo) ? undoable : []), deletion];
  const games = undoable.reduce((sum, each) => sum + each.games, 0);
  const together = games > deletion.games ? ` Undo brings back the last ${games}.` : "";
  toast(`Deleted ${counted(deletion.games, "game")}.${together}`, undo);
}

/** Says that a rule set or a study has been deleted, and offers to undo that. */
export function noteDeletion(name: string, deletion: RestoreCommand) {
  noteChange();
  if (deletion.stamp === 0) toast("That is already deleted.");
  else toast(`Deleted ${name}.`, () => restore([deletion]));
}
