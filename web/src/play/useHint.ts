import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Frame } from "../api/wire";
import { type Shape, shapeOfMove } from "../board/Shapes";
import type { GameUI } from "../games/contract";
import { useLoad } from "../ui/useLoad";
import type { Session } from "./session";

export interface Hint {
  /** Asks for the area, and then for the move. */
  ask(): void;
  asked: number;
  text?: string;
  move?: string;
  shapes: Shape[];
}

export function useHint(session: Session, ui: GameUI, frame: Frame): Hint {
  const [request, setRequest] = useState({ position: "", times: 0 });
  useEffect(() => setRequest({ position: "", times: 0 }), [frame.position]);
  const asked = request.position === frame.position ? request.times : 0;
  const { value, error, retry } = useLoad(
    async (signal) => (asked > 0 ? api.hint(session.id, frame.ply, signal) : undefined),
    [asked > 0, frame.position],
  );
  const hint = { ask: retry ?? (() => setRequest({ position: frame.position, times: asked + 1 })), asked, shapes: [] };
  if (asked === 0) return hint;
  // After a failure, the button offers the hint again.
  if (value?.position !== frame.position) return { ...hint, asked: retry ? 0 : asked, text: error ?? "Thinking…" };
  const { step } = value;
  if (asked === 1) {
    return {
      ...hint,
      text: `${value.area.text}.`,
      shapes: value.area.cells.map((cell) => ({ cells: [cell], tone: "area" })),
    };
  }
  return {
    ...hint,
    move: step.move,
    text: step.text.endsWith(step.move) ? `Try ${step.move}.` : `Try ${step.move}: ${step.text}.`,
    shapes: [shapeOfMove(ui, step.move, "good")],
  };
}
