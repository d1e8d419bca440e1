import { useLayoutEffect, useMemo } from "preact/hooks";
import type { GameRecord } from "../api/wire";
import { navigate } from "../app/router";
import { toast, toastError } from "../ui/toast";
import { Draft } from "./draft";
import type { Explorer } from "./explorer";

export interface Saving {
  unsaved: boolean;
  save(): void;
}

/** The state of the Save button. A save that makes a new entry in the library goes on to that entry. */
export function useDraft(opened: GameRecord, explorer: Explorer, reviewed: boolean): Saving {
  const draft = useMemo(() => new Draft(opened, explorer), [explorer]);
  useLayoutEffect(() => draft.watch(), [draft]);

  async function save() {
    const id = await draft.save();
    if (id !== opened.id) navigate(`/library/${id}?ply=${explorer.current.value.ply}${reviewed ? "&review" : ""}`);
    toast(opened.id && id !== opened.id ? "Saved in the library, as a copy." : "Saved in the library.");
  }
  return { unsaved: draft.unsaved.value, save: () => save().catch(toastError) };
}
