import { signal } from "@preact/signals";
import type { TargetedPointerEvent } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Shape } from "./Shapes";

type Event = TargetedPointerEvent<HTMLElement>;

/** Whether a finger draws instead of moving. A mouse has its right button for that. */
export const penDown = signal(false);

const same = (a: Shape, b: Shape) => a.cells.join() === b.cells.join();

/** Arrows and rings that the user draws, which last until a plain click or the next position. */
export function useDrawing(position: string, cellUnder: (event: MouseEvent) => string | undefined) {
  const [drawn, setDrawn] = useState<Shape[]>([]);
  const [stroke, setStroke] = useState<Shape>();
  useEffect(() => setDrawn([]), [position]);

  function extended(event: Event): Shape | undefined {
    const from = stroke?.cells[0];
    const to = cellUnder(event);
    return from && to ? { tone: "user", cells: [...new Set([from, to])] } : stroke;
  }

  return {
    shapes: stroke ? [...drawn.filter((shape) => !same(shape, stroke)), stroke] : drawn,
    handlers: {
      onPointerDownCapture(event: Event) {
        if (event.button !== 2 && !penDown.value) return setDrawn([]);
        const cell = cellUnder(event);
        event.stopPropagation();
        event.currentTarget.setPointerCapture(event.pointerId);
        if (cell) setStroke({ tone: "user", cells: [cell] });
      },
      onPointerMove(event: Event) {
        if (stroke) setStroke(extended(event));
      },
      onPointerUp(event: Event) {
        const shape = extended(event);
        if (!shape) return;
        const others = drawn.filter((other) => !same(other, shape));
        setDrawn(others.length < drawn.length ? others : [...drawn, shape]);
        setStroke(undefined);
      },
      onPointerCancel: () => setStroke(undefined),
      onContextMenu: (event: MouseEvent) => event.preventDefault(),
    },
  };
}
