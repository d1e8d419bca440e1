import type { Frame, RulesInfo } from "../api/wire";
import { gameUI } from "../games";
import { other } from "../games/contract";

/** The frame to show for a legal move until the server has answered. It has no position yet. */
export function predictedFrame({ frame, rules }: { frame: Frame; rules: RulesInfo }, move: string): Frame | undefined {
  const view = gameUI(rules.game).predict(frame.view, move, frame.turn);
  return view ? { ...frame, view, ply: frame.ply + 1, turn: other(frame.turn), position: "" } : undefined;
}
