import { Save } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameRecord } from "../api/wire";
import { navigate, replaceAddress } from "../app/router";
import { DeadEnd } from "../app/TopBar";
import { Button, LinkButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Failure, useAttempt } from "../ui/Failure";
import { TextField } from "../ui/fields";
import { toast } from "../ui/toast";
import { UnsavedNotice } from "../ui/Unsaved";
import { type Draft, slotFor } from "./draft";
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

/** Asks for a name. A game that has its place in the library already is only renamed, and other work is saved. */
export function NameDialog({ onClose, ...saving }: Props & { onClose(): void }) {
  const stored = saving.draft.stored.value;
  const renames = stored.kind === "imported";
  const title = wasPlayedHere(stored) ? "Save a copy" : "Save in the library";
  const [name, setName] = useState(stored.name ?? "");
  const { error, attempt } = useAttempt();
  function save(event?: Event) {
    event?.preventDefault();
    return attempt(async () => {
      await (renames ? saving.draft.rename(name.trim()) : saveDraft(saving, name.trim()));
      onClose();
    });
  }
  return (
    <Dialog title={renames ? "Rename" : title} kind="question" onClose={onClose}>
      {wasPlayedHere(stored) && <p>The game stays as it was played. The copy has your variations and comments.</p>}
      <form onSubmit={save}>
        <TextField label="Name" placeholder="Optional" maxLength={MAX_NAME} autofocus value={name} onChange={setName} />
      </form>
      <Failure error={error} />
      <Button look="primary" icon={Save} onClick={save}>
        {renames ? "Rename" : "Save"}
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

/** Stands in for a game that is not in the library. Unsaved work on it can still be saved as a new one. */
export function MissingGame({ id }: { id: string }) {
  const [slot] = useState(() => slotFor(id));
  const [work] = useState(() => slot.resume());
  async function save(work: GameRecord) {
    const added = await api.add(work, slot.key);
    slot.clear();
    replaceAddress(`/library/${added.id}`);
  }
  const kept = work ? " This browser still has it, with your unsaved changes." : "";
  return (
    <DeadEnd title="This game is not here" error={`It has been deleted, or the link is not whole.${kept}`}>
      {work && (
        <Button look="primary" icon={Save} onClick={() => save(work)}>
          Save it as a new game
        </Button>
      )}
      <LinkButton to="/deleted">Recently deleted</LinkButton>
    </DeadEnd>
  );
}
