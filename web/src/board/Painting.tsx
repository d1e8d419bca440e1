import type { ComponentChildren, TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Brush, Geometry } from "../games/contract";
import { pointerOn } from "../games/grid";
import { type Shape, Shapes } from "./Shapes";
import { useCursor } from "./useCursor";
import "./painting.css";

interface Props {
  geometry: Geometry;
  shapes?: Shape[];
  /** stroke is the same for all cells of one drag. */
  onPaint(cell: string, stroke: number): void;
  children: ComponentChildren;
}

/** Lets a picture of a board be painted, by pointer or by keyboard. */
export function Canvas({ geometry, shapes = [], onPaint, children }: Props) {
  const stroke = useRef({ number: 0, cell: "" });
  const cursor = useCursor(geometry, "paints", (cell) => {
    stroke.current.number++;
    onPaint(cell, stroke.current.number);
  });

  function onPointer(event: TargetedPointerEvent<SVGSVGElement>) {
    const cell = geometry.cellAt(pointerOn(event.currentTarget, event));
    if (event.type === "pointerdown") stroke.current = { number: stroke.current.number + 1, cell: "" };
    const last = stroke.current.cell;
    // A drag keeps to cells of one size, and so does not fill the small ones that it crosses.
    if (event.buttons !== 1 || !cell || cell === last || (last && geometry.radiusOf(last) !== geometry.radiusOf(cell)))
      return;
    stroke.current.cell = cell;
    onPaint(cell, stroke.current.number);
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
