import type { Color, Frame, Snapshot } from "../api/wire";
import { colorName } from "../games/contract";

export type Seat = 0 | 1;

export const SEATS = [0, 1] as const;

export const otherSeat = (seat: Seat): Seat => (seat === 0 ? 1 : 0);
export const seatOf = (frame: Frame, color: Color): Seat => (frame.colors[0] === color ? 0 : 1);
export const people = (table: Snapshot) => SEATS.filter((seat) => !table.players[seat].bot);
export const isOver = (table: Snapshot) => table.outcome.result !== "none";
export const turnNumber = (ply: number) => Math.floor(ply / 2) + 1;

/** The seat of the one person who plays a bot. */
export function loneSeat(table: Snapshot): Seat | undefined {
  return people(table).length === 1 ? people(table)[0] : undefined;
}

export function resultTitle(table: Snapshot): string {
  const { result } = table.outcome;
  if (result === "draw" || result === "none") return "Draw";
  const seat = seatOf(table.frame, result);
  if (seat === loneSeat(table)) return "You win!";
  return `${table.players[seat].name} wins`;
}

/** Whose turn it is in a frame. */
export function headline(table: Snapshot, frame: Frame): string {
  return seatOf(frame, frame.turn) === loneSeat(table) ? "Your turn" : `${colorName(frame.turn)} to move`;
}
