import type { Snapshot } from "../api/wire";
import { guest } from "../app/guest";
import { asSeat, type Seat } from "../board/seats";

export const isOver = (table: Snapshot) => table.outcome.result !== "none";
export const onlyBots = (table: Snapshot) => table.players.every(({ bot }) => bot);

/** Whether two people play from different screens. */
export const betweenTwo = ({ invitation, site }: Snapshot) => !!(invitation || site);

/** A guest has no engine, so the host has none either until their game is over. */
export const mayUseEngine = (table: Snapshot) => !guest.value && (!betweenTwo(table) || isOver(table));

/** The seat of the person at this screen, if they hold just one. */
export function loneSeat({ seats }: Snapshot): Seat | undefined {
  return seats.length === 1 ? seats.map(asSeat)[0] : undefined;
}
