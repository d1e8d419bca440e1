import type { Color, QuaxRulesView, QuaxView } from "../../api/wire";
import type { Scene } from "../contract";
import { CELL, cellName, cellUnder, centerOf, fileAndRank, type Grid, namesIn, type Point, range } from "../grid";

export type QuaxScene = Scene<QuaxView, QuaxRulesView>;

/** How far a rhombus reaches from its center, which makes the octagons regular. */
const CUT = CELL / (2 + Math.SQRT2);
const HALF = CELL / 2;
const SIDE = HALF - CUT;

const OCTAGON =
  `M${-SIDE} ${-HALF}H${SIDE}L${HALF} ${-SIDE}V${SIDE}` + `L${SIDE} ${HALF}H${-SIDE}L${-HALF} ${SIDE}V${-SIDE}z`;
const RHOMBUS = `M0 ${-CUT}L${CUT} 0L0 ${CUT}L${-CUT} 0z`;

export const gridOf = ({ size }: QuaxView, flipped: boolean): Grid => ({ files: size, ranks: size, flipped });

/** A rhombus is named by two octagons, as in "f5g6". */
export const isRhombus = (cell: string) => /\d[a-z]/.test(cell);

export const shapeOf = (cell: string) => (isRhombus(cell) ? RHOMBUS : OCTAGON);

export const rhombusAt = (file: number, rank: number) => cellName(file, rank) + cellName(file + 1, rank + 1);

export const radiusOf = (cell: string) => (isRhombus(cell) ? CUT : HALF);

/** The cell that a move fills, or "". */
export function cellOf(move: string): string {
  const [first = "", second] = namesIn(move);
  if (!second) return first;
  const [file, rank] = fileAndRank(first);
  const [otherFile, otherRank] = fileAndRank(second);
  return rhombusAt(Math.min(file, otherFile), Math.min(rank, otherRank));
}

export function allCells(size: number): string[] {
  const square = (side: number, name: typeof cellName) =>
    range(side).flatMap((rank) => range(side).map((file) => name(file, rank)));
  return [...square(size, cellName), ...square(size - 1, rhombusAt)];
}

export function middleOf(grid: Grid, cell: string): Point {
  const { x, y } = centerOf(grid, cell);
  const shift = isRhombus(cell) ? (grid.flipped ? -HALF : HALF) : 0;
  return { x: x + shift, y: y - shift };
}

/** The octagon or rhombus under a point. */
export function cellAt(grid: Grid, point: Point): string | undefined {
  const corner = { x: Math.round(point.x / CELL) * CELL, y: Math.round(point.y / CELL) * CELL };
  if (Math.abs(point.x - corner.x) + Math.abs(point.y - corner.y) > CUT) return cellUnder(grid, point);
  const shift = grid.flipped ? HALF : -HALF;
  const lowerLeft = cellUnder(grid, { x: corner.x + shift, y: corner.y - shift });
  const upperRight = cellUnder(grid, { x: corner.x - shift, y: corner.y + shift });
  return lowerLeft && upperRight ? rhombusAt(...fileAndRank(lowerLeft)) : undefined;
}

/** The cell that a typed move names, in any of its spellings. */
function typedCell(text: string): string | undefined {
  const [, corner] = text.match(/^r-([a-z]\d+)$/) ?? [];
  const [, first = corner, second] = text.match(/^([a-z]\d+)(?:-?([a-z]\d+))?$/) ?? [];
  if (!first) return undefined;
  const [file, rank] = fileAndRank(first);
  if (corner) return rhombusAt(file, rank - 1);
  if (!second) return first;
  const [otherFile, otherRank] = fileAndRank(second);
  return Math.abs(file - otherFile) === 1 && Math.abs(rank - otherRank) === 1 ? cellOf(text) : undefined;
}

export function readMove(view: QuaxView, text: string): string | undefined {
  // Only a player who waits for the first stone can swap next.
  if (text === "swap") return Object.keys(view.taken).length === 0 ? text : undefined;
  const cell = typedCell(text);
  return cell && allCells(view.size).includes(cell) && !view.taken[cell] ? cell : undefined;
}

export function predict(view: QuaxView, move: string, mover: Color): QuaxView | undefined {
  const cell = cellOf(move);
  return move === cell || move === view.moves[cell] ? place(view, cell, mover) : undefined;
}

function place(view: QuaxView, cell: string, mover: Color): QuaxView | undefined {
  return view.moves[cell]
    ? { ...view, taken: { ...view.taken, [cell]: mover }, moves: {}, canSwap: false, last: cell }
    : undefined;
}
