import { Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { chooseDraft, discardDraft, draftsIn } from "../app/drafts";
import { linkTo } from "../app/router";
import { Button, IconButton } from "./Button";
import { confirm } from "./confirm";
import { dateAndTime } from "./words";

/** Asks first, since a draft is the one thing that cannot be brought back. */
export async function confirmDiscard(discard: () => void) {
  const question = { title: "Discard these changes?", text: "They were never saved, so they go for good." };
  if (await confirm({ ...question, yes: "Discard", no: "Keep them" })) discard();
}

/** Marks a screen's work as unsaved. */
export function UnsavedNotice({ onDiscard, children }: { onDiscard(): void; children?: ComponentChildren }) {
  return (
    <p class="prompt unsaved">
      <span>{children ?? "Unsaved changes"}</span>
      <Button onClick={() => confirmDiscard(onDiscard)}>Discard</Button>
    </p>
  );
}

/** Lists the drafts of an area, so that none is out of reach. */
export function UnsavedList({ area, open }: { area: string; open?: boolean }) {
  const drafts = draftsIn(area);
  if (drafts.length === 0) return null;
  return (
    <details class="unsaved-list" open={open}>
      <summary>Unsaved work in this browser ({drafts.length})</summary>
      <ul class="entries">
        {drafts.map((draft) => (
          <li key={draft.id} class="panel">
            <a {...linkTo(draft.address)} onClickCapture={() => chooseDraft(draft)}>
              <b>
                <bdi>{draft.title}</bdi>
              </b>
              <span class="note">Changed {dateAndTime(draft.changedMs)}</span>
            </a>
            <IconButton
              icon={Trash2}
              label={`Discard the changes to ${draft.title}`}
              onClick={() => confirmDiscard(() => discardDraft(draft.id))}
            />
          </li>
        ))}
      </ul>
    </details>
  );
}
