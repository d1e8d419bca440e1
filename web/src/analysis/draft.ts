import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameRecord } from "../api/wire";
import { navigate } from "../app/router";
import { store, stored } from "../app/settings";
import { toast, toastError } from "../ui/toast";
import type { Study } from "./study";

// Work that is not saved stays with the browser's tab, so that a reload or a step away loses nothing.

const keyOf = ({ id, saves, start, moves }: GameRecord) => `draft.${JSON.stringify(id ? [id, saves] : [start, moves])}`;

export const draftOf = (record: GameRecord) => stored(keyOf(record), record, "sessionStorage");

export interface Draft {
  unsaved: boolean;
  save(): void;
}

export function useDraft(opened: GameRecord, study: Study): Draft {
  const edits = study.edits.value;
  const [base, setBase] = useState({ record: opened, edits: study.record === opened && opened.id ? 0 : -1 });
  useEffect(() => {
    if (edits > Math.max(base.edits, 0)) store(keyOf(base.record), study.toRecord(), "sessionStorage");
  }, [edits]);

  async function save() {
    // A game that was played here stays as it was played.
    const inPlace = base.record.kind === "imported";
    const record = await (inPlace ? api.replace : api.add)({ ...study.toRecord(), saves: base.record.saves });
    store(keyOf(base.record), null, "sessionStorage");
    setBase({ record, edits });
    if (!inPlace) navigate(`/library/${record.id}?ply=${study.current.value.ply}`);
    toast(opened.id && !inPlace ? "Saved in the library, as a copy." : "Saved in the library.");
  }
  return { unsaved: edits !== base.edits, save: () => save().catch(toastError) };
}
