import type { GameUI, Geometry } from "../games/contract";
import { type Point, translate } from "../games/grid";

type Tone = "best" | "other" | "good" | "bad" | "area" | "premove" | "user" | "cursor";

/** A ring on one cell, or an arrow between two. */
export interface Shape {
  cells: string[];
  tone: Tone;
  label?: string;
}

export function shapeOfMove(ui: GameUI, move: string, tone: Tone, label?: string): Shape {
  // The sign of a dig would otherwise be lost.
  return { cells: ui.cellsOf(move), tone, label: label ?? move.match(/[+-]$/)?.[0] };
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

export function Shapes({ shapes, geometry }: { shapes: Shape[]; geometry: Geometry }) {
  return shapes.map(({ cells: [from, to], tone, label }) => {
    if (!from) return null;
    const end = geometry.middleOf(to ?? from);
    return (
      <g key={[tone, from, to, label].join()} class={`shape ${tone}`} data-shape={from + (to ?? "")}>
        {to ? (
          <Arrow from={geometry.middleOf(from)} to={end} width={tone === "other" ? 11 : 19} />
        ) : (
          <circle class="ring" r={geometry.radiusOf(from) - 7} transform={translate(end)} />
        )}
        {label && <text {...(to ? { x: end.x + 28, y: end.y - 28 } : end)}>{label}</text>}
      </g>
    );
  });
}
