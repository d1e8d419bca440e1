import type { Snapshot } from "../api/wire";
import { guest } from "../app/guest";
import { analysisAddress } from "../board/ShareDialog";
import { asSeat, type Seat } from "../board/seats";

export const isOver = (table: Snapshot) => table.outcome.result !== "none";
export const onlyBots = (table: Snapshot) => table.players.every(({ bot }) => bot);

/** Whether two people play from different screens. */
export const betweenTwo = ({ invitation, site }: Snapshot) => !!(invitation || site);

/** A guest has no engine, so the host has none either until their game is over. */
export const mayUseEngine = (table: Snapshot) => !guest.value && (!betweenTwo(table) || isOver(table));

/** Where a finished game is reviewed. Each player of a site's game has a copy of it, and a watcher has only its moves. */
export function reviewAddress(table: Snapshot): string {
  const { id, site, setup, steps } = table;
  if (!site) return `/library/${id}?review`;
  if (!site.aborted && table.seats.length > 0) return `/library/${id}${table.seats[0]}?review`;
  return analysisAddress({ ...setup, moves: steps.map(({ move }) => move) });
}

/** The seat of the person at this screen, if they hold just one. */
export function loneSeat({ seats }: Snapshot): Seat | undefined {
  return seats.length === 1 ? seats.map(asSeat)[0] : undefined;
}
