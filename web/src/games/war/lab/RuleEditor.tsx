import { Plus } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import type { WarRulesView, WarView } from "../../../api/wire";
import { Canvas, usePalette } from "../../../board/Painting";
import { Button } from "../../../ui/Button";
import { Choice, NumberField, Sliders, Switch, TextField } from "../../../ui/fields";
import { toast } from "../../../ui/toast";
import type { RuleEditorProps } from "../../contract";
import { namesIn } from "../../grid";
import { editor } from "../editor";
import { geometry, Picture } from "../Field";
import { FigureIcon } from "../Figure";
import { letterOf, pieceOn } from "../model";
import { freeLetters, type Mirror, paint, resize, sceneOfFile, sizeOf, type WarFile, withPiece } from "./file";
import { PieceForm } from "./PieceForm";
import "./rules.css";

type Props = RuleEditorProps<WarFile, WarView, WarRulesView>;

const MIRRORS = [
  ["turned", "Across the center"],
  ["facing", "Same file"],
  ["off", "Off"],
] as const;

const SIZES = [
  { name: "files", label: "Width", min: 5, max: 11, step: 1, default: 11 },
  { name: "ranks", label: "Depth", min: 5, max: 11, step: 1, default: 11 },
];

export function RuleEditor(props: Props) {
  const { file, valid, fault, remarks, onChange } = props;
  const faulty = fault && ["setup", "terrain.heights"].includes(fault.key) ? namesIn(fault.text) : [];
  const scene = sceneOfFile(file, valid);
  const { brush, palette } = usePalette(editor.brushes(scene.rules).toReversed());
  const [mirror, setMirror] = useState<Mirror>("turned");
  const size = sizeOf(file);

  // Each step of a slider starts from the board as it was, so that going down and up again loses nothing.
  const resizing = useRef({ from: file, result: "" });
  function onResize(files: number, ranks: number) {
    const boardOf = ({ setup, terrain }: WarFile) => setup + terrain.heights;
    const from = resizing.current.result === boardOf(file) ? resizing.current.from : file;
    const { setup, terrain } = resize(from, files, ranks);
    const resized = { ...file, setup, terrain: { ...file.terrain, heights: terrain.heights } };
    resizing.current = { from, result: boardOf(resized) };
    onChange(resized, "size");
  }

  // What a brush does is seen on a tile that no brush would leave as it is.
  function onPaint(cell: string, stroke: number) {
    const tried = brush?.paint({ ...scene.view, tiles: [{ name: cell, height: -1 }], pieces: [] }, cell);
    const [height = -1, piece] = [tried?.tiles[0]?.height, tried && pieceOn(tried, cell)];
    const letter = letterOf(piece);
    onChange(paint(file, cell, height >= 0 ? { height } : { piece: letter ?? "." }, mirror), `stroke ${stroke}`);
  }

  return (
    <>
      <div class="easel">
        <div class="diagram">
          <Canvas
            geometry={geometry(scene.view, false)}
            shapes={faulty.map((cell) => ({ cells: [cell], tone: "bad" }))}
            onPaint={onPaint}
          >
            <Picture {...scene} />
          </Canvas>
        </div>
        {remarks(["setup", "terrain.heights"])}
      </div>
      <div class="settings-column">
        <section class="panel settings">
          <h2>
            Battlefield <span class="note">Click the board to paint: {brush?.label}</span>
          </h2>
          {palette}
          <Choice label="Mirror each change to the other side" value={mirror} choices={MIRRORS} onChange={setMirror} />
          <div class="fields">
            <Sliders
              options={SIZES}
              values={size}
              onChange={({ files = size.files, ranks = size.ranks }) => onResize(files, ranks)}
            />
          </div>
        </section>
        <Pieces {...props} kinds={scene.rules.kinds} />
        <Limits {...props} />
      </div>
    </>
  );
}

function Pieces({ file, kinds, census = [], remarks, onChange }: Props & Pick<WarRulesView, "kinds">) {
  const [picked, setPicked] = useState<string>();
  const [newName, setNewName] = useState("");
  const kind = kinds.find(({ name }) => name === picked) ?? kinds[0];
  const piece = kind && file.pieces[kind.name];
  const [headings = [], ...rows] = census;
  const free = freeLetters(file);

  function addPiece(event?: Event) {
    event?.preventDefault();
    const name = newName.trim().toLowerCase().replace(/\s+/g, "_");
    const letter = [...name.toUpperCase(), ...free].find((letter) => free.includes(letter));
    if (!name || !letter) return;
    if (Object.hasOwn(file.pieces, name)) return toast("There is already a piece of that name.");
    onChange(
      withPiece(file, name, {
        letter,
        value: 2,
        move: { lines: "any", range: [1, 2] },
        attack: { lines: "any", range: [1, 1], kind: "charge" },
      }),
    );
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
      {remarks(kinds.filter((each) => each !== kind).map(({ name }) => `pieces.${name}`))}
      {kind && piece && (
        <PieceForm
          key={kind.name}
          {...{ kind, piece }}
          freeLetters={free}
          onChange={(piece, what) => onChange(withPiece(file, kind.name, piece), what && `${kind.name} ${what}`)}
        >
          {remarks([`pieces.${kind.name}`])}
        </PieceForm>
      )}
      <form class="fields" onSubmit={addPiece}>
        <TextField label="A new piece's name" maxLength={40} value={newName} onChange={setNewName} />
        <Button icon={Plus} disabled={!newName.trim() || free.length === 0} onClick={addPiece}>
          Add a piece
        </Button>
      </form>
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
    </section>
  );
}

const GROUND = [
  ["max_height", "Greatest height", 9],
  ["max_climb", "Steepest climb", 99],
  ["max_drop", "Steepest drop", 99],
] as const;

const DRAWS = [
  ["quiet_plies", "Draw after quiet plies", 1_000_000],
  ["repetitions", "Draw after repetitions", 1000],
] as const;

function Limits({ file, remarks, onChange }: Props) {
  const { terrain, end } = file;
  return (
    <section class="panel settings">
      <h2>Ground and endings</h2>
      <div class="fields">
        {GROUND.map(([key, label, max]) => (
          <NumberField
            key={key}
            {...{ label, max }}
            min={0}
            value={terrain[key]}
            onChange={(value) => onChange({ ...file, terrain: { ...terrain, [key]: value } }, key)}
          />
        ))}
      </div>
      {remarks(GROUND.map(([key]) => `terrain.${key}`))}
      <div class="fields">
        {DRAWS.map(([key, label, max]) => (
          <NumberField
            key={key}
            {...{ label, max }}
            min={0}
            value={end[key]}
            onChange={(value) => onChange({ ...file, end: { ...end, [key]: value } }, key)}
          />
        ))}
      </div>
      <p class="note">A 0 switches that draw off.</p>
      <Switch
        label="A side with only its royal piece loses"
        on={end.bare_commander_loses}
        onChange={(on) => onChange({ ...file, end: { ...end, bare_commander_loses: on } })}
      />
      {remarks(["end"])}
    </section>
  );
}
