import type { Frame, Snapshot } from "../api/wire";
import { seatOf } from "../board/seats";
import { colorName } from "../games/contract";
import { loneSeat } from "./table";

export function resultTitle(table: Snapshot): string {
  const { result } = table.outcome;
  if (table.site?.aborted) return "Aborted";
  if (result === "draw" || result === "none") return "Draw";
  const seat = seatOf(table.frame, result);
  if (seat === loneSeat(table)) return "You win!";
  return `${table.players[seat].name} wins`;
}

/** Whose turn it is in a frame. */
export function headline(table: Snapshot, frame: Frame): string {
  return seatOf(frame, frame.turn) === loneSeat(table) ? "Your turn" : `${colorName(frame.turn)} to move`;
}
