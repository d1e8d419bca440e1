import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Brush, Geometry } from "../games/contract";
import { CELL, type Point, pointerOn, range } from "../games/grid";
import { type Shape, Shapes } from "./Shapes";
import { useCursor } from "./useCursor";
import "./painting.css";

interface Props {
  geometry: Geometry;
  shapes?: Shape[];
  /** stroke is the same for all cells of one drag. */
  onPaint(cells: string[], stroke: number): void;
  children: ComponentChildren;
}

/** Points along a line, at most half a cell apart. They leave out its start, unless that is also its end. */
function pointsBetween(from: Point, to: Point): Point[] {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const count = Math.max(1, Math.ceil(Math.hypot(dx, dy) / (CELL / 2)));
  return range(count).map((i) => ({ x: from.x + (dx * (i + 1)) / count, y: from.y + (dy * (i + 1)) / count }));
}

/** Lets a picture of a board be painted, by pointer or by keyboard. */
export function Canvas({ geometry, shapes = [], onPaint, children }: Props) {
  const stroke = useRef<{ number: number; cell?: string; point?: Point }>({ number: 0 });
  const cursor = useCursor(geometry, "paints", (cell) => {
    stroke.current.number++;
    onPaint([cell], stroke.current.number);
  });

  function onPointer(event: TargetedPointerEvent<SVGSVGElement>) {
    if (event.type === "pointerdown") stroke.current = { number: stroke.current.number + 1 };
    if (event.buttons !== 1) return;
    const point = pointerOn(event.currentTarget, event);
    const { number, cell: last, point: from = point } = stroke.current;
    // A quick drag passes several cells between two events.
    const passed = new Set(pointsBetween(from, point).flatMap((each) => geometry.cellAt(each) ?? []));
    // A drag keeps to cells of one size, and so does not fill the small ones that it crosses.
    const isNext = (cell: string) => !last || (cell !== last && geometry.radiusOf(cell) === geometry.radiusOf(last));
    const cells = [...passed].filter(isNext);
    stroke.current = { number, cell: cells.at(-1) ?? last, point };
    if (cells.length > 0) onPaint(cells, number);
  }

  // A drag that comes back onto the board elsewhere has not passed the cells between.
  function onPointerLeave() {
    stroke.current.point = undefined;
  }

  return (
    <div class="stage" {...cursor.attributes}>
      {children}
      <svg
        class="shapes canvas"
        viewBox={geometry.viewBox}
        aria-hidden="true"
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onPointerLeave={onPointerLeave}
      >
        <Shapes shapes={[...shapes, { cells: cursor.cell ? [cursor.cell] : [], tone: "cursor" }]} geometry={geometry} />
      </svg>
    </div>
  );
}

/** The brush that is picked, and the buttons that pick it. */
export function usePalette<B extends Pick<Brush<unknown>, "label" | "icon">>(rows: B[][]) {
  const [picked, setPicked] = useState<string>();
  const brush = rows.flat().find(({ label }) => label === picked) ?? rows[0]?.[0];
  const palette = rows.map((row) => (
    <div key={row[0]?.label} class="palette">
      {row.map(({ label, icon }) => (
        <button
          key={label}
          type="button"
          title={label}
          aria-label={label}
          aria-pressed={label === brush?.label}
          onClick={() => setPicked(label)}
        >
          {icon}
        </button>
      ))}
    </div>
  ));
  return { brush, palette, pick: setPicked };
}
