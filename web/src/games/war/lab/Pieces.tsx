import { Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { WarKindView, WarRulesView, WarView } from "../../../api/wire";
import { Button } from "../../../ui/Button";
import { TextField } from "../../../ui/fields";
import { toast } from "../../../ui/toast";
import type { RuleEditorProps } from "../../contract";
import { FigureIcon } from "../Figure";
import { freeLetters, isTitleTaken, newPiece, pieceName, type WarFile, withPiece } from "./file";
import { LONGEST_TITLE, PieceForm } from "./PieceForm";
import { usualTitle, withTitle } from "./piece";

type Props = RuleEditorProps<WarFile, WarView, WarRulesView> & { kinds: WarKindView[]; onAdd(title: string): void };

/** The panel in which a kind of piece is picked, changed, added or removed. */
export function Pieces({ file, kinds, census = [], remarks, onChange, onAdd }: Props) {
  const [picked, setPicked] = useState<string>();
  const [newName, setNewName] = useState("");
  const kind = kinds.find(({ name }) => name === picked) ?? kinds[0];
  const piece = kind && file.pieces[kind.name];
  const others = kinds.filter((each) => each !== kind);
  const free = freeLetters(file);

  function addPiece(event?: Event) {
    event?.preventDefault();
    const title = usualTitle(newName);
    const name = pieceName(file, title);
    const added = newPiece(file, title);
    if (!title || !added) return;
    if (isTitleTaken(file, title)) return toast("There is already a piece of that name.");
    onChange(withPiece(file, name, withTitle(name, added, title)));
    onAdd(title);
    setPicked(name);
    setNewName("");
  }

  return (
    <section class="panel settings">
      <h2>
        Pieces <span class="note">Pick one to change its rules</span>
      </h2>
      <div class="palette">
        {kinds.map((each) => (
          <button
            key={each.name}
            type="button"
            title={each.title}
            aria-label={`Edit the ${each.title}`}
            aria-pressed={each === kind}
            onClick={() => setPicked(each.name)}
          >
            <FigureIcon kind={each} color="black" />
          </button>
        ))}
      </div>
      <form class="fields" onSubmit={addPiece}>
        <TextField label="A new piece's name" maxLength={LONGEST_TITLE} value={newName} onChange={setNewName} />
        <Button icon={Plus} disabled={!newName.trim() || free.length === 0} onClick={addPiece}>
          Add a piece
        </Button>
      </form>
      {remarks(
        others.map(({ name }) => `pieces.${name}`),
        others.map(({ title }) => title),
      )}
      {kind && piece && (
        <PieceForm
          key={kind.name}
          {...{ kind, piece, remarks }}
          freeLetters={free}
          onChange={(piece, what) => onChange(withPiece(file, kind.name, piece), what && `${kind.name} ${what}`)}
        />
      )}
      <Census table={census} />
    </section>
  );
}

function Census({ table: [headings = [], ...rows] }: { table: string[][] }) {
  return (
    <table class="census">
      <caption class="note">The army's mix of directions. An even one is a goal of War's design.</caption>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([label, ...counts]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {counts.map((count, i) => (
              <td key={i}>{count}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
