import { Check } from "lucide-preact";
import type { TargetedPointerEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { QuaxRulesView, QuaxView } from "../../api/wire";
import { Button } from "../../ui/Button";
import type { BoardProps } from "../contract";
import { CELL, type Point, pointerOn, viewBox } from "../grid";
import { cellAt, gridOf, isRhombus, middleOf } from "./cells";
import { MARGIN, Tiling } from "./Tiling";

type Event = TargetedPointerEvent<SVGSVGElement>;

// A rhombus is 0.41 cells wide, so under this size of cell it is too small for a finger.
const FINGER_CELL_PX = 76;
const LOUPE = { width: 3.4 * CELL, height: 1.9 * CELL };

/** The magnifier's view box. */
const loupeAround = ({ x, y }: { x: number; y: number }) =>
  `${x - LOUPE.width / 2} ${y - LOUPE.height / 2} ${LOUPE.width} ${LOUPE.height}`;

export function Board({
  frame,
  view,
  flipped,
  canMove,
  animate,
  ratings,
  onMove,
  premove,
}: BoardProps<QuaxView, QuaxRulesView>) {
  const grid = gridOf(view, flipped);
  const [hovered, setHovered] = useState<string>();
  /** A cell that a finger has picked, and the place that is magnified. */
  const [picked, setPicked] = useState<{ cell: string; around: Point }>();
  const pressed = useRef<string>(undefined);
  useEffect(() => setPicked(undefined), [frame.ply, canMove, flipped]);

  const under = (event: Event) => cellAt(grid, pointerOn(event.currentTarget, event));
  const aimed = picked?.cell ?? hovered;
  const ghost = canMove && aimed && view.moves[aimed] ? { cell: aimed, color: frame.turn } : undefined;

  function play(cell: string) {
    setPicked(undefined);
    if (premove && !view.taken[cell]) premove.choose(cell);
    else onMove(view.moves[cell] ?? cell);
  }

  function onPointerUp(event: Event) {
    const cell = under(event);
    const cellPx = (event.currentTarget.getScreenCTM()?.a ?? 1) * CELL;
    if (!cell || !pressed.current) return setPicked(undefined);
    if (
      (canMove || premove) &&
      !view.taken[cell] &&
      event.pointerType === "touch" &&
      cellPx < FINGER_CELL_PX &&
      cell !== picked?.cell
    ) {
      setPicked({ cell, around: middleOf(grid, cell) });
    } else if (cell === pressed.current) {
      play(cell);
    }
    pressed.current = undefined;
  }

  return (
    <div class="board">
      <svg
        class="board-picture quax"
        viewBox={viewBox(grid, MARGIN)}
        role="img"
        aria-label="The board"
        data-aiming={ghost !== undefined}
        onPointerDown={(event) => {
          pressed.current = event.button === 0 ? under(event) : undefined;
        }}
        onPointerUp={onPointerUp}
        onPointerMove={(event) => {
          if (event.pointerType !== "touch") setHovered(under(event));
        }}
        onPointerLeave={() => setHovered(undefined)}
      >
        <Tiling {...{ view, grid, ratings, animate, ghost }} />
      </svg>
      {picked && (
        <div class={`loupe ${picked.around.y > (view.size * CELL) / 2 ? "high" : "low"}`}>
          <svg
            class="board-picture quax"
            viewBox={loupeAround(picked.around)}
            preserveAspectRatio="xMidYMid slice"
            role="img"
            aria-label="The board, magnified"
            onPointerDown={(event) => setPicked({ ...picked, cell: under(event) ?? picked.cell })}
          >
            <Tiling {...{ view, grid, ratings, ghost }} />
          </svg>
          <Button onClick={() => setPicked(undefined)}>Cancel</Button>
          <Button
            look="primary"
            disabled={view.taken[picked.cell] !== undefined}
            icon={Check}
            onClick={() => play(picked.cell)}
          >
            {isRhombus(picked.cell) ? "Tile" : "Stone"} on {view.moves[picked.cell] ?? picked.cell}
          </Button>
        </div>
      )}
    </div>
  );
}
