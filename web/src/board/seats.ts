import type { Color, Frame } from "../api/wire";
import type { GameUI } from "../games/contract";

export type Seat = 0 | 1;

export const SEATS = [0, 1] as const;

export const asSeat = (seat: number): Seat => (seat === 0 ? 0 : 1);
export const otherSeat = (seat: number): Seat => (seat === 0 ? 1 : 0);
export const seatOf = (frame: Frame, color: Color): Seat => (frame.colors[0] === color ? 0 : 1);
export const turnNumber = (ply: number) => Math.floor(ply / 2) + 1;

/** Which seat is drawn at the bottom, and whether that turns the board. */
export function facing(ui: GameUI, frame: Frame, home: Seat, turned: boolean) {
  const near = turned ? otherSeat(home) : home;
  return { near, flipped: ui.facesPlayer ? seatOf(frame, "white") === near : turned };
}
