import { Save } from "lucide-preact";
import { useState } from "preact/hooks";
import { navigate } from "../app/router";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Failure, useAttempt } from "../ui/Failure";
import { TextField } from "../ui/fields";
import { toast } from "../ui/toast";
import { UnsavedNotice } from "../ui/Unsaved";
import type { Draft } from "./draft";
import { wasPlayedHere } from "./record";

const MAX_NAME = 80;

interface Props {
  draft: Draft;
  reviewed: boolean;
}

/** A save that makes a new entry in the library goes on to that entry. */
export async function saveDraft({ draft, reviewed }: Props, name?: string) {
  const opened = draft.stored.value;
  const { id } = await draft.save(name);
  if (id !== opened.id) navigate(`/library/${id}?ply=${draft.explorer.current.value.ply}${reviewed ? "&review" : ""}`);
  if (id === opened.id || !opened.id) toast("Saved in the library.");
  else if (wasPlayedHere(opened)) toast("Saved in the library, as a copy.");
  else toast("Saved as a copy, since the game was changed or deleted elsewhere.");
}

/** Asks for a name, and saves the work under it. */
export function SaveDialog({ onClose, ...saving }: Props & { onClose(): void }) {
  const stored = saving.draft.stored.value;
  const [name, setName] = useState(stored.name ?? "");
  const { error, attempt } = useAttempt();
  function save(event?: Event) {
    event?.preventDefault();
    return attempt(() => saveDraft(saving, name.trim()).then(onClose));
  }
  return (
    <Dialog title={wasPlayedHere(stored) ? "Save a copy" : "Save in the library"} kind="question" onClose={onClose}>
      {wasPlayedHere(stored) && <p>The game stays as it was played. The copy has your variations and comments.</p>}
      <form onSubmit={save}>
        <TextField label="Name" placeholder="Optional" maxLength={MAX_NAME} autofocus value={name} onChange={setName} />
      </form>
      <Failure error={error} />
      <Button look="primary" icon={Save} onClick={save}>
        Save
      </Button>
    </Dialog>
  );
}

export function DraftNotice({ draft, onDiscard }: { draft: Draft; onDiscard(): void }) {
  if (!draft.unsaved.value) return null;
  return (
    <UnsavedNotice onDiscard={onDiscard}>
      {draft.overtaken ? "Unsaved changes to an older version" : undefined}
    </UnsavedNotice>
  );
}
