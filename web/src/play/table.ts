import type { Snapshot } from "../api/wire";
import { asSeat, type Seat } from "../board/seats";

export const isOver = (table: Snapshot) => table.outcome.result !== "none";
export const onlyBots = (table: Snapshot) => table.players.every(({ bot }) => bot);

/** The seat of the person at this screen, if they hold just one. */
export function loneSeat({ seats }: Snapshot): Seat | undefined {
  return seats.length === 1 ? seats.map(asSeat)[0] : undefined;
}
