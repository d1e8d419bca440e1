import { signal } from "@preact/signals";
import { api, type Filter } from "../api/client";
import type { Deletion } from "../api/wire";
import { offersUndo, toast, toastError } from "../ui/toast";
import { counted } from "../ui/words";

/** Counts this page's changes to the library, so that its lists know when to load again. */
export const libraryChanges = signal(0);

export function noteChange() {
  libraryChanges.value++;
}

/** The deletions that the toast's Undo restores. A deletion made while that toast shows is added to them. */
let undoable: Deletion[] = [];

function undo() {
  Promise.all(undoable.map(({ stamp }) => api.restore({ stamp }))).then(noteChange, toastError);
}

export async function deleteGames(filter: Filter) {
  const deletion = await api.remove(filter);
  noteChange();
  if (deletion.games === 0) return toast("That is already deleted.");
  undoable = [...(offersUndo(undo) ? undoable : []), deletion];
  const games = undoable.reduce((sum, each) => sum + each.games, 0);
  toast(`Deleted ${counted(games, "game")}.`, undo);
}
