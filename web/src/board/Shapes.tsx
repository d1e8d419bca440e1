import type { Mark } from "../api/wire";
import type { GameUI, Geometry } from "../games/contract";
import { type Point, translate } from "../games/grid";

type Tone = "best" | "other" | "good" | "bad" | "area" | "premove" | "user" | "cursor" | MarkTone;

/** The coach's marks have tones of their own, apart from its arrows. */
type MarkTone = Exclude<Mark["kind"], "threat" | "plan">;

/** A ring on one cell, or an arrow or a link between two. */
export interface Shape {
  cells: string[];
  tone: Tone;
  label?: string;
}

export function shapeOfMove(ui: GameUI, move: string, tone: Tone, label?: string): Shape {
  // The sign of a dig would otherwise be lost.
  return { cells: ui.cellsOf(move), tone, label: label ?? move.match(/[+-]$/)?.[0] };
}

export function shapesOfMarks(marks: Mark[] = []): Shape[] {
  return marks.flatMap(({ kind, cells }): Shape[] => {
    if (kind === "subject" || kind === "zone") return cells.map((cell) => ({ cells: [cell], tone: kind }));
    return [{ cells, tone: kind === "threat" ? "bad" : kind === "plan" ? "good" : kind }];
  });
}

const HEAD = 44;
const START_GAP = 22;

function Arrow({ from, to, width }: { from: Point; to: Point; width: number }) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) - 6;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const shaft = width / 2;
  const barb = shaft + 17;
  const neck = length - HEAD;
  return (
    <path
      class="arrow"
      transform={`${translate(from)} rotate(${angle})`}
      d={`M${START_GAP} ${-shaft}H${neck}V${-barb}L${length} 0L${neck} ${barb}V${shaft}H${START_GAP}z`}
    />
  );
}

function Link({ from, to }: { from: Point; to: Point }) {
  const d = `M${from.x} ${from.y}L${to.x} ${to.y}`;
  return (
    <>
      <path class="halo" d={d} />
      <path class="link" d={d} />
    </>
  );
}

function Figure({ from, to, tone, geometry }: { from: string; to?: string; tone: Tone; geometry: Geometry }) {
  const start = geometry.middleOf(from);
  if (tone === "zone")
    return <circle class="dot" r={Math.min(geometry.radiusOf(from) - 8, 15)} transform={translate(start)} />;
  if (!to) return <circle class="ring" r={geometry.radiusOf(from) - 7} transform={translate(start)} />;
  if (tone === "safe-link" || tone === "weak-link") return <Link from={start} to={geometry.middleOf(to)} />;
  return <Arrow from={start} to={geometry.middleOf(to)} width={tone === "other" ? 11 : 19} />;
}

const keyOf = ({ tone, cells }: Shape) => [tone, ...cells].join();

export function Shapes({ shapes, geometry }: { shapes: Shape[]; geometry: Geometry }) {
  // A reason may mark the very move that is shown anyway. The later shape then counts.
  const distinct = new Map(shapes.map((shape) => [keyOf(shape), shape]));
  return [...distinct].map(([key, { cells, tone, label }]) => {
    const [from, to] = cells;
    if (!from) return null;
    const end = geometry.middleOf(to ?? from);
    return (
      <g key={key} class={`shape ${tone}`} data-shape={from + (to ?? "")}>
        <Figure {...{ from, to, tone, geometry }} />
        {label && <text {...(to ? { x: end.x + 28, y: end.y - 28 } : end)}>{label}</text>}
      </g>
    );
  });
}
