import type { ComponentChildren } from "preact";
import type { Color, WarKindView } from "../../api/wire";
import { CELL, range } from "../grid";
import { Figure, FigureIcon } from "./Figure";
import { FlightPath, Zone } from "./Lines";
import { Mark, type MarkKind } from "./Marks";

const LARGEST_RADIUS = 5;

/** A knight's leap as its two legs, the long one first. */
const leapTo = ([x, y]: [number, number]) =>
  Math.abs(x) === 2 ? `M0 0H${x * CELL}V${y * CELL}` : `M0 0V${y * CELL}H${x * CELL}`;

/** An attack that would cross the edge of a guard's zone, and is stopped there. */
function PassingAttack({ radius, edge }: { radius: number; edge: number }) {
  const y = -radius * CELL;
  return <FlightPath from={{ x: -edge, y }} met={{ x: 0, y }} to={{ x: edge, y }} />;
}

/** Where a piece acts on an empty, level board. */
function ReachDiagram({ kind, color }: { kind: WarKindView; color: Color }) {
  const shield = Math.min(kind.shields ?? 0, LARGEST_RADIUS);
  const square = (radius: number) =>
    range(2 * radius + 1).flatMap((x) => range(2 * radius + 1).map((y): [number, number] => [x - radius, y - radius]));
  const around = kind.digs ? square(1).filter(([x, y]) => x !== 0 || y !== 0) : [];
  const layers: [MarkKind, [number, number][]][] = [
    ["shield", shield > 0 && !kind.guardsPath ? square(shield) : []],
    [kind.fires ? "range" : "attack", kind.attacks ?? []],
    ["range", kind.farther ?? []],
    ["farther", kind.farther ?? []],
    ["move", kind.moves ?? []],
    ["raise", around],
    ["lower", around],
  ];
  const radius = Math.max(2, shield, ...layers.flatMap(([, cells]) => cells.flat()));
  const leaps = [...(kind.moves ?? []), ...(kind.attacks ?? [])].filter(([x, y]) => Math.abs(x * y) === 2);
  const half = (radius + 0.5) * CELL;
  return (
    <svg
      class="reach war"
      viewBox={`${-half} ${-half} ${2 * half} ${2 * half}`}
      role="img"
      aria-label={`Where the ${kind.title} acts`}
    >
      {square(radius).map(([x, y]) => (
        <rect key={`${x} ${y}`} class="cell" x={x * CELL - 47} y={y * CELL - 47} width="94" height="94" rx="10" />
      ))}
      {leaps.length > 0 && <path class="leaps" d={leaps.map(leapTo).join("")} />}
      {kind.guardsPath && <Zone closed centers={square(shield).map(([x, y]) => ({ x: x * CELL, y: y * CELL }))} />}
      {kind.guardsPath && <PassingAttack radius={shield} edge={half} />}
      {layers.flatMap(([mark, cells]) =>
        cells.map(([x, y]) => (
          <g key={`${mark} ${x} ${y}`} transform={`translate(${x * CELL} ${y * CELL})`}>
            <Mark kind={mark} />
          </g>
        )),
      )}
      <Figure kind={kind} color={color} />
    </svg>
  );
}

export function PieceCard({
  kind,
  color,
  children,
}: {
  kind: WarKindView;
  color: Color;
  children?: ComponentChildren;
}) {
  return (
    <article class="piece-card">
      <header>
        <FigureIcon kind={kind} color={color} />
        <h3>{kind.title}</h3>
        <span class="note">Value {kind.value}</span>
      </header>
      <ReachDiagram kind={kind} color={color} />
      <div>
        {children}
        <p>{kind.facts.join(" ")}</p>
      </div>
    </article>
  );
}
