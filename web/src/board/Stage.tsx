import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { BoardProps, GameUI } from "../games/contract";
import { pointerOn } from "../games/grid";
import { type Shape, Shapes } from "./Shapes";
import { sound } from "./sounds";
import { useCursor } from "./useCursor";
import { useDrawing } from "./useDrawing";
import "./board.css";

/** Whether the ply shown has gone forward, and not back, since the one shown before it. */
export function useAdvanced(ply: number): boolean {
  const shown = useRef({ ply, advanced: false });
  if (ply !== shown.current.ply) shown.current = { ply, advanced: ply > shown.current.ply };
  return shown.current.advanced;
}

interface Props {
  ui: GameUI;
  board: BoardProps<unknown, unknown>;
  shapes: Shape[];
  /** Called for any press on the board, before the board handles it. */
  onPress?(): void;
  children?: ComponentChildren;
}

/** A game's board, with all that is the same for every game: arrows, sounds and the keyboard's cursor. */
export function Stage({ ui, board, shapes, onPress, children }: Props) {
  const { frame, view, flipped } = board;
  const geometry = ui.geometry(view, flipped);
  const overlay = useRef<SVGSVGElement>(null);
  const drawing = useDrawing(frame.position, (event) =>
    geometry.cellAt(pointerOn(overlay.current as SVGSVGElement, event)),
  );
  const [picked, setPicked] = useState<string>();
  const movesFrom = (cell?: string) => ui.legalMoves(view, frame.turn).filter((move) => ui.cellsOf(move)[0] === cell);

  const cursor = useCursor(geometry, "picks", (cell, sign) => {
    const [first] = movesFrom(cell);
    const aims = first !== undefined && ui.cellsOf(first).length > 1;
    setPicked(aims && cell !== picked ? cell : undefined);
    if (!aims && (picked || first)) board.onMove(first ?? picked + cell + sign);
  });

  useEffect(() => setPicked(undefined), [frame.position]);
  useEffect(() => {
    if (board.animate) sound(ui.soundOf(view));
  }, [frame.ply]);

  const options = cursor.cell && picked ? movesFrom(picked) : [];
  const aimed = options.find((move) => ui.cellsOf(move)[1] === cursor.cell);
  const all: Shape[] = [
    ...shapes,
    ...drawing.shapes,
    ...(cursor.cell ? [{ cells: [cursor.cell], tone: "cursor" as const }] : []),
  ];
  return (
    <div class="board-area">
      <div
        class="stage"
        {...cursor.attributes}
        {...drawing.handlers}
        onPointerDownCapture={(event) => {
          onPress?.();
          drawing.handlers.onPointerDownCapture(event);
        }}
      >
        <ui.Board {...board} cursor={cursor.cell ? { cell: cursor.cell, picked } : undefined} />
        <svg ref={overlay} class="shapes" viewBox={geometry.viewBox} aria-hidden="true">
          <Shapes shapes={all} geometry={geometry} />
        </svg>
      </div>
      <p class="unseen" aria-live="polite">
        {cursor.cell && `${cursor.cell}: ${ui.describe(board, cursor.cell)}.`}
        {cursor.cell === picked && options.length > 0 && ` Picked. Its moves are ${options.join(", ")}.`}
        {aimed && ` ${ui.warningOf?.(board, aimed) ?? ""}`}
      </p>
      {children}
    </div>
  );
}
