import { useState } from "preact/hooks";
import type { Geometry } from "../games/contract";
import { CELL } from "../games/grid";

const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A cursor that the arrow keys move over a board. Enter and Space call onPick. So do + and -, passed as `sign`. */
export function useCursor(geometry: Geometry, enterDoes: string, onPick: (cell: string, sign: string) => void) {
  const [focused, setFocused] = useState(false);
  const [place, setPlace] = useState("c3");
  const cell = geometry.cellAt(geometry.middleOf(place)) ?? "a1";

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget || event.altKey || event.ctrlKey || event.metaKey) return;
    const direction = DIRECTIONS[event.key];
    const { x, y } = geometry.middleOf(cell);
    if (direction) setPlace(geometry.cellAt({ x: x + CELL * direction[0], y: y + CELL * direction[1] }) ?? cell);
    else if (event.key === "+" || event.key === "-") onPick(cell, event.key);
    else if (event.key === "Enter" || event.key === " ") {
      const picked = event.shiftKey ? geometry.cornerOf?.(cell) : cell;
      if (picked) onPick(picked, "");
    } else return;
    event.preventDefault();
  }

  return {
    cell: focused ? cell : undefined,
    attributes: {
      role: "application" as const,
      "aria-label": `The board. The arrow keys move a cursor, and Enter ${enterDoes} a cell`,
      tabIndex: 0,
      onKeyDown,
      onFocus: () => setFocused(true),
      onBlur: () => setFocused(false),
      // A click must not take the focus, or the arrow keys would stop stepping through the moves.
      onMouseDown(event: MouseEvent) {
        event.preventDefault();
        if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      },
    },
  };
}
