import { useState } from "preact/hooks";
import { warKeys } from "../../../api/ruleKeys";
import type { WarKindView } from "../../../api/wire";
import { Dialog } from "../../../ui/Dialog";
import { choicesOf, keyAt } from "../../keys";
import { FigureIcon, silhouetteOf } from "../Figure";

const KEY = keyAt(warKeys, "pieces.*.silhouette");
const USUAL = String(KEY.default);

/** A button that shows a piece's silhouette, and opens all the others to pick from. */
export function SilhouettePicker({ kind, onChange }: { kind: WarKindView; onChange(word: string): void }) {
  const [isOpen, setOpen] = useState(false);
  function pick(word: string) {
    // A file need not name the silhouette that the piece would have anyway.
    onChange(word === silhouetteOf({ ...kind, silhouette: undefined }) ? USUAL : word);
    setOpen(false);
  }
  return (
    <>
      <button type="button" class="button silhouette" onClick={() => setOpen(true)}>
        <span aria-hidden="true">
          <FigureIcon kind={kind} color="black" />
        </span>
        {KEY.label}
      </button>
      {isOpen && (
        <Dialog title={`The ${kind.title}'s silhouette`} kind="silhouettes" onClose={() => setOpen(false)}>
          {choicesOf(KEY)
            .filter(([word]) => word !== USUAL)
            .map(([word, label]) => (
              <button key={word} type="button" aria-pressed={word === silhouetteOf(kind)} onClick={() => pick(word)}>
                <span aria-hidden="true">
                  <FigureIcon kind={{ ...kind, silhouette: word }} color="black" />
                  <FigureIcon kind={{ ...kind, silhouette: word }} color="white" />
                </span>
                {label}
              </button>
            ))}
        </Dialog>
      )}
    </>
  );
}
