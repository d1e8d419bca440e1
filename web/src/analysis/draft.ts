import { useLayoutEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import { ApiError } from "../api/request";
import type { GameRecord, RecordMove } from "../api/wire";
import { navigate } from "../app/router";
import { store, stored } from "../app/settings";
import { toast, toastError } from "../ui/toast";
import type { Explorer } from "./explorer";

// Work that is not saved stays with the browser's tab, so that a reload or a step away loses nothing.

const keyOf = ({ id, start, moves }: GameRecord) => `draft.${id ?? JSON.stringify([start, moves])}`;

/** Puts the notes of a draft on a game that may have gone on since. Where the draft leaves the game, it is a variation. */
function graft(game: RecordMove[], draft: RecordMove[]): RecordMove[] {
  const parting = game.findIndex(({ move }, ply) => draft[ply]?.move !== move);
  if (parting < 0) return draft;
  const [own, ...rest] = draft.slice(parting);
  const variations = own && [[{ ...own, variations: undefined }, ...rest], ...(own.variations ?? [])];
  return [
    ...draft.slice(0, parting),
    ...game.slice(parting).map((move, i) => (i === 0 ? { ...move, variations } : move)),
  ];
}

export function draftOf(record: GameRecord): GameRecord {
  const draft = stored(keyOf(record), record, "sessionStorage");
  const playedOn = record.kind !== "imported" && draft.saves !== record.saves;
  return playedOn ? { ...record, intro: draft.intro, moves: graft(record.moves, draft.moves) } : draft;
}

export interface Draft {
  unsaved: boolean;
  save(): void;
}

export function useDraft(opened: GameRecord, explorer: Explorer, reviewed: boolean): Draft {
  const edits = explorer.userEdits.value;
  const [base, setBase] = useState({
    saves: explorer.record.saves,
    edits: explorer.record === opened && opened.id ? 0 : -1,
  });
  const record = () => ({ ...explorer.toRecord(), saves: base.saves });
  useLayoutEffect(() => {
    if (edits > Math.max(base.edits, 0)) store(keyOf(opened), record(), "sessionStorage");
  }, [edits]);

  /** A game that was played here stays as it was played, and one that was changed elsewhere as it was changed. */
  async function write(): Promise<GameRecord> {
    try {
      if (opened.kind === "imported") return await api.replace(record());
    } catch (error) {
      if (!(error instanceof ApiError && [404, 409].includes(error.status))) throw error;
    }
    return api.add(record());
  }

  async function save() {
    const { id, saves } = await write();
    store(keyOf(opened), null, "sessionStorage");
    setBase({ saves, edits });
    if (id !== opened.id) navigate(`/library/${id}?ply=${explorer.current.value.ply}${reviewed ? "&review" : ""}`);
    toast(opened.id && id !== opened.id ? "Saved in the library, as a copy." : "Saved in the library.");
  }
  return { unsaved: edits !== base.edits, save: () => save().catch(toastError) };
}
