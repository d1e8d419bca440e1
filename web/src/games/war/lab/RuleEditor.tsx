import { useRef, useState } from "preact/hooks";
import type { WarRulesView, WarView } from "../../../api/wire";
import { Canvas, usePalette } from "../../../board/Painting";
import { Choice, Sliders } from "../../../ui/fields";
import type { RuleEditorProps } from "../../contract";
import { namesIn } from "../../grid";
import { editor } from "../editor";
import { geometry, Picture } from "../Field";
import { letterOf, pieceOn } from "../model";
import { type Mirror, paint, resize, sceneOfFile, sizeOf, type WarFile } from "./file";
import { GroundAndEndings } from "./GroundAndEndings";
import { Pieces } from "./Pieces";
import "./rules.css";

type Props = RuleEditorProps<WarFile, WarView, WarRulesView>;

const MIRRORS = [
  ["turned", "Across the center"],
  ["facing", "Same file"],
  ["off", "Off"],
] as const;

/** The keys whose faults and warnings are shown on the board. */
const GRIDS = ["setup", "terrain.heights"];

const SIZES = [
  { name: "files", label: "Width", min: 5, max: 11, step: 1, default: 11 },
  { name: "ranks", label: "Depth", min: 5, max: 11, step: 1, default: 11 },
];

export function RuleEditor(props: Props) {
  const { file, valid, fault, remarks, onChange } = props;
  const faulty = fault && GRIDS.includes(fault.key) ? namesIn(fault.text) : [];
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

  // A brush works on a view and not on a file. So try it on an empty tile of an impossible height, and see what it did.
  function onPaint(cell: string, stroke: number) {
    const tried = brush?.paint({ ...scene.view, tiles: [{ name: cell, height: -1 }], pieces: [] }, cell);
    const height = tried?.tiles[0]?.height ?? -1;
    const letter = letterOf(tried && pieceOn(tried, cell));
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
        {remarks(GRIDS)}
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
        <GroundAndEndings {...props} />
      </div>
    </>
  );
}
