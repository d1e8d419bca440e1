import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Ref } from "../api/wire";
import { ShareDialog } from "../board/ShareDialog";
import { Switch } from "../ui/fields";
import type { Draft } from "./draft";
import { wasPlayedHere } from "./record";
import { withVerdicts } from "./review";
import type { Node } from "./tree";

interface Props {
  draft: Draft;
  /** The line that a review has judged. */
  reviewed: Node[];
  gameRef: Ref;
  onClose(): void;
}

/** Shares a game. Moves that were only tried are left out of a played one, unless the user asks for them. */
export function ShareAnalysis({ draft, reviewed, gameRef, onClose }: Props) {
  const stored = draft.stored.value;
  const differs = stored.id !== undefined && draft.unsaved.value;
  const [withChanges, setWithChanges] = useState(!wasPlayedHere(stored));
  const record = differs && !withChanges ? withVerdicts(stored, reviewed) : draft.record(true);
  return (
    <ShareDialog pgnKey={withChanges} {...{ gameRef, onClose }} loadPGN={async () => (await api.pgn(record)).text}>
      {differs && <Switch label="Include my unsaved changes" on={withChanges} onChange={setWithChanges} />}
    </ShareDialog>
  );
}
