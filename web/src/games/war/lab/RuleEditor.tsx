import { useRef, useState } from "preact/hooks";
import type { WarRulesView, WarView } from "../../../api/wire";
import { Canvas, usePalette } from "../../../board/Painting";
import { Choice, Sliders } from "../../../ui/fields";
import type { RuleEditorProps } from "../../contract";
import { namesIn } from "../../grid";
import { geometry, Picture } from "../Field";
import { type Mirror, paint, resize, sizeOf } from "./board";
import { brushesOf, pieceBrushLabel } from "./brushes";
import type { WarFile } from "./file";
import { GroundAndEndings } from "./GroundAndEndings";
import { Pieces } from "./Pieces";
import { sceneOfFile } from "./scene";
import "./rules.css";

type Props = RuleEditorProps<WarFile, WarView, WarRulesView>;

const MIRRORS = [
  ["turned", "Across the center"],
  ["facing", "Same file"],
  ["off", "Off"],
] as const;

/** The keys whose faults and warnings are shown on the board. */
const GRIDS = ["setup", "terrain.heights", "terrain.ground"];

const SIZES = [
  { name: "files", label: "Width", min: 5, max: 11, step: 1, default: 11 },
  { name: "ranks", label: "Depth", min: 5, max: 11, step: 1, default: 11 },
];

export function RuleEditor(props: Props) {
  const { file, valid, fault, remarks, onChange } = props;
  const faulty = fault && GRIDS.includes(fault.key) ? namesIn(fault.text) : [];
  const scene = sceneOfFile(file, valid);
  const { brush, palette, pick } = usePalette(brushesOf(scene.rules));
  const [mirror, setMirror] = useState<Mirror>("turned");
  const size = sizeOf(file);

  // Each step of a slider starts from the board as it was, so that going down and up again loses nothing.
  const resizing = useRef({ from: file, result: "" });
  function onResize(files: number, ranks: number) {
    const boardOf = ({ setup, terrain }: WarFile) => setup + terrain.heights + terrain.ground;
    const from = resizing.current.result === boardOf(file) ? resizing.current.from : file;
    const resized = resize(file, files, ranks, from);
    resizing.current = { from, result: boardOf(resized) };
    onChange(resized, "size");
  }

  function onPaint(cells: string[], stroke: number) {
    if (!brush) return;
    const painted = cells.reduce((file, cell) => paint(file, cell, brush.paint, mirror), file);
    onChange(painted, `stroke ${stroke}`);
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
          {brush?.note && <p class="note">{brush.note}</p>}
          <Choice label="Mirror each change to the other side" value={mirror} choices={MIRRORS} onChange={setMirror} />
          <div class="fields">
            <Sliders
              options={SIZES}
              values={size}
              onChange={({ files = size.files, ranks = size.ranks }) => onResize(files, ranks)}
            />
          </div>
        </section>
        <Pieces {...props} kinds={scene.rules.kinds} onAdd={(title) => pick(pieceBrushLabel("black", title))} />
        <GroundAndEndings {...props} />
      </div>
    </>
  );
}
