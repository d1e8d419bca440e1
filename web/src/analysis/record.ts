import type { GameRecord, Ref } from "../api/wire";
import { asSeat, type Seat } from "../board/seats";
import { YOU } from "../ui/words";

export function blankRecord({ moves = [], ...start }: Ref): GameRecord {
  return { start, players: ["", ""], outcome: { result: "none" }, moves: moves.map((move) => ({ move })) };
}

/** Whether a game was played in Quarrel. Such a record is never changed: work on it is saved as a copy. */
export const wasPlayedHere = ({ kind }: GameRecord) => kind !== undefined && kind !== "imported";

/** The user's seat, in a game where the user held just one. */
export function ownSeat({ hostSeat, players }: GameRecord): Seat | undefined {
  const seat = hostSeat ?? players.indexOf(YOU);
  return seat < 0 ? undefined : asSeat(seat);
}

// PGN's tag for what a game is called.
const NAME_TAG = "Event";

export function withName(record: GameRecord, name: string): GameRecord {
  const others = record.tags?.filter((tag) => tag.name !== NAME_TAG) ?? [];
  return { ...record, name, tags: name ? [{ name: NAME_TAG, value: name }, ...others] : others };
}
