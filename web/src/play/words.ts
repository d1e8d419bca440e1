import type { Frame, Snapshot } from "../api/wire";
import { asSeat, type Seat, seatOf } from "../board/seats";
import { colorName } from "../games/contract";

export const isOver = (table: Snapshot) => table.outcome.result !== "none";
export const onlyBots = (table: Snapshot) => table.players.every(({ bot }) => bot);

/** The seat of the person at this screen, if they hold just one. */
export function loneSeat({ seats }: Snapshot): Seat | undefined {
  return seats.length === 1 ? seats.map(asSeat)[0] : undefined;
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
