import type { WarPieceView, WarRulesView, WarView } from "../../api/wire";
import { centerOf, type Grid, type Point } from "../grid";
import { spottedAttacks } from "./Marks";
import { kindOf } from "./model";
import { outline } from "./outline";

/** The border of a guard's zone is unbroken if nothing may pass through, and dashed if the guard only covers targets. */
export function Zone({ centers, closed }: { centers: Point[]; closed: boolean }) {
  const d = outline(centers, 5);
  return (
    <g class={closed ? "zone closed" : "zone"}>
      <path class="area" d={d} />
      <path class="border" d={d} />
    </g>
  );
}

interface ZonesProps {
  piece: WarPieceView;
  view: WarView;
  rules: WarRulesView;
  grid: Grid;
}

/** The zones that bear on a piece: its own if it guards a path, and those of the enemies that would stop its moves. */
export function Zones({ piece, view, rules, grid }: ZonesProps) {
  const guardsPath = ({ letter }: WarPieceView) => kindOf(rules, letter).guardsPath === true;
  const stopsIt = ({ tile }: WarPieceView) => piece.actions?.some(({ guard }) => guard === tile);
  return (
    <g class="marks">
      {view.pieces
        .filter((guard) => (guard === piece ? guardsPath(guard) : stopsIt(guard)))
        .map((guard) => (
          <g key={guard.tile} data-zone={guard.tile}>
            <Zone centers={guard.shields?.map((tile) => centerOf(grid, tile)) ?? []} closed={guardsPath(guard)} />
          </g>
        ))}
    </g>
  );
}

/** A line with a light edge, which reads on any ground. */
function Trace({ kind, d }: { kind: "sight" | "flown" | "unflown" | "guarding" | "stop"; d: string }) {
  return (
    <g class={`trace ${kind}`}>
      <path class="casing" d={d} />
      <path class="core" d={d} />
    </g>
  );
}

// A line stops this far from the middle of a tile, so that it leaves the piece there in view.
const CLEARANCE = 36;

function between(from: Point, to: Point, startGap = CLEARANCE, endGap = CLEARANCE): string {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length === 0) return "";
  const at = (distance: number) =>
    `${from.x + ((to.x - from.x) * distance) / length} ${from.y + ((to.y - from.y) * distance) / length}`;
  return `M${at(startGap)}L${at(length - endGap)}`;
}

/** The way of a move that is stopped short of its target, with a cross where that happens. */
export function FlightPath({ from, met, to }: { from: Point; met: Point; to: Point }) {
  return (
    <>
      <Trace kind="flown" d={between(from, met, CLEARANCE, 0)} />
      <Trace kind="unflown" d={between(met, to)} />
      <Trace kind="stop" d={`M${met.x - 18} ${met.y - 18}l36 36m0-36l-36 36`} />
    </>
  );
}

/** Joins each spotter to the target that it sees, and shows where a guard would meet the move that is aimed. */
export function Lines({ piece, aim, grid }: { piece: WarPieceView; aim?: string; grid: Grid }) {
  const at = (tile: string) => centerOf(grid, tile);
  const { guard, met } = piece.actions?.find(({ to }) => to === aim) ?? {};
  return (
    <g class="marks">
      {spottedAttacks(piece, aim).map(({ spotter = "", to }) => (
        <Trace key={to} kind="sight" d={between(at(spotter), at(to))} />
      ))}
      {aim && guard && <Trace kind="guarding" d={between(at(guard), at(met ?? aim))} />}
      {aim && met && <FlightPath from={at(piece.tile)} met={at(met)} to={at(aim)} />}
    </g>
  );
}
