import { signal } from "@preact/signals";
import { api, type Filter } from "../api/client";
import { toast, toastError } from "../ui/toast";
import { counted } from "../ui/words";

/** Counts this page's changes to the library, so that its lists know when to load again. */
export const libraryChanges = signal(0);

export function noteChange() {
  libraryChanges.value++;
}

export function deleteGames(filter: Filter) {
  api.remove(filter).then(({ games, stamp }) => {
    noteChange();
    toast(`Deleted ${counted(games, "game")}.`, () => api.restore({ stamp }).then(noteChange, toastError));
  }, toastError);
}
