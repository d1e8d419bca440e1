import { CELL, type Point } from "../grid";

/** The directions on the screen, clockwise from the top. */
const DIRECTIONS = [
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
] as const;

/** One side of a cell. */
interface Edge {
  cell: Point;
  side: number;
}

const direction = (side: number): Point => DIRECTIONS[side % 4] ?? DIRECTIONS[0];

function moved({ x, y }: Point, side: number, distance = CELL): Point {
  return { x: x + direction(side).x * distance, y: y + direction(side).y * distance };
}

const keyOf = ({ x, y }: Point) => `${x} ${y}`;

/** The borders of a group of cells. Each is a loop of edges that keeps the cells on its right. */
function borders(cells: Point[]): Edge[][] {
  const inside = new Set(cells.map(keyOf));
  const has = (cell: Point) => inside.has(keyOf(cell));
  function following({ cell, side }: Edge): Edge {
    const ahead = moved(cell, side + 1);
    const aroundCorner = moved(ahead, side);
    if (!has(ahead)) return { cell, side: (side + 1) % 4 };
    return has(aroundCorner) ? { cell: aroundCorner, side: (side + 3) % 4 } : { cell: ahead, side };
  }
  const traced = new Set<string>();
  function trace(first: Edge): Edge[] {
    const loop = [];
    for (let edge = first; !traced.has(`${keyOf(edge.cell)} ${edge.side}`); edge = following(edge)) {
      traced.add(`${keyOf(edge.cell)} ${edge.side}`);
      loop.push(edge);
    }
    return loop;
  }
  return cells
    .flatMap((cell) => DIRECTIONS.map((_, side) => ({ cell, side })))
    .filter(({ cell, side }) => !has(moved(cell, side)))
    .map(trace)
    .filter((loop) => loop.length > 0);
}

/**
 * A path with round corners around the cells that have these centers. It keeps `inset` within them, and strays from
 * that by up to `wobble`. The straying depends only on the place, so it never changes.
 */
export function outline(centers: Point[], inset: number, wobble = 0): string {
  function pointsOf({ cell, side }: Edge): Point[] {
    return [-0.34, 0, 0.34].map((share) => {
      const place = moved(cell, side + 1, share * CELL);
      const stray = Math.round(wobble * Math.sin(place.x * 12.9 + place.y * 7.3 + side * 2));
      return moved(place, side, CELL / 2 - inset + stray);
    });
  }
  return borders(centers)
    .map((loop) => curveAround(loop.flatMap(pointsOf)))
    .join("");
}

/** A smooth, closed curve that passes midway between each point and the next. */
function curveAround(points: Point[]): string {
  const middles = points.map((point, i) => {
    const next = points[(i + 1) % points.length] ?? point;
    return keyOf({ x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 });
  });
  return `M${middles.at(-1)}${points.map((point, i) => `Q${keyOf(point)} ${middles[i]}`).join("")}z`;
}
