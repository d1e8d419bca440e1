import { Explorer } from "../analysis/explorer";
import { ApiError } from "../api/request";
import type { GameRecord, RecordMove, Ref } from "../api/wire";
import { CELLS, previewAfter } from "./quax";
import { settle } from "./requests";

export const movesOf = (line: string): RecordMove[] =>
  line
    .split(" ")
    .filter(Boolean)
    .map((move) => ({ move }));

export function recordOf(line: string, overrides: Partial<GameRecord> = {}): GameRecord {
  return {
    start: { game: "quax" },
    players: ["", ""],
    outcome: { result: "none" },
    moves: movesOf(line),
    ...overrides,
  };
}

/** Writes moves as PGN does, without the numbers: "a1 {a comment} b2 (c3)". */
export function textOf(moves: RecordMove[]): string {
  const words = moves.flatMap(({ move, comment, variations = [] }) => [
    comment ? `${move} {${comment}}` : move,
    ...variations.map((variation) => `(${textOf(variation)})`),
  ]);
  return words.join(" ");
}

/** Like the server, it takes a move in capitals, and names the place of an illegal move before its cause. */
export async function preview({ moves: typed = [] }: Ref) {
  const moves = typed.map((move) => move.toLowerCase());
  const illegal = moves.findIndex((move, ply) => !CELLS.includes(move) || moves.indexOf(move) < ply);
  if (illegal < 0) return previewAfter(moves);
  const cause = "that cell is not free";
  throw new ApiError(`move ${illegal + 1}, "${typed[illegal]}": ${cause}`, "illegal_move", cause);
}

/** An explorer on a fake server, once it shows a ply. */
export async function explorerAt(record: GameRecord, ply: number): Promise<Explorer> {
  const explorer = new Explorer(record, ply, { preview });
  await settle();
  return explorer;
}
