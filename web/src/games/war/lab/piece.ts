// Changes to one kind of piece in a parsed rule file.
import { type RuleKey, type WarValues, warKeys } from "../../../api/ruleKeys";
import { fieldKeys, partsOf, type Table, withValue } from "../../keys";

export type Piece = WarValues["pieces"][string];
/** A move, or an attack, which also has a kind. */
export type Reach = NonNullable<Piece["move"]> & { kind?: string };

export const PIECE_KEYS = partsOf(warKeys, "pieces.*");
export const REACHES = ["move", "attack"] as const;

export const leaps = (reach?: Partial<Reach>) => reach?.lines === "knight";

/** The keys that get a plain field now. A leap has no range for high ground to lengthen. */
export const fieldsOfPiece = (piece: Piece): RuleKey[] =>
  fieldKeys(piece, PIECE_KEYS).filter(({ name }) => name !== "high_ground" || !leaps(piece.attack));

/** Sets or removes a move or an attack. A knight makes one leap, so its range follows. */
export function withReach(piece: Piece, name: (typeof REACHES)[number], reach?: Partial<Reach>): Piece {
  const changed = withValue(piece, PIECE_KEYS, name, leaps(reach) ? { ...reach, range: [1, 1] } : reach);
  return leaps(changed.attack) ? withValue(changed, PIECE_KEYS, "high_ground", 0) : changed;
}

/** What a piece's fields held when they were last shown. */
export type Memory = Partial<Piece> & Table;

export function remembering(memory: Memory, piece: Piece): Memory {
  const table: Table = piece;
  const ranged = REACHES.filter((name) => piece[name] && !leaps(piece[name]));
  const shown = [...fieldsOfPiece(piece).map(({ name }) => name), ...ranged];
  return { ...memory, ...Object.fromEntries(shown.map((name) => [name, table[name]])) };
}

/** Fills in the fields that a change brings back, so that trying something and going back loses nothing. */
export function withRecalled(memory: Memory, before: Piece, after: Piece): Piece {
  let piece = after;
  for (const name of REACHES) {
    const [was, now, earlier] = [before[name], after[name], memory[name]];
    if (!now || !earlier) continue;
    if (!was) piece = withReach(piece, name, { ...earlier, lines: now.lines });
    if (leaps(was)) piece = withReach(piece, name, { ...now, range: earlier.range });
  }
  const shown = fieldsOfPiece(before);
  const returned = fieldsOfPiece(piece).filter((key) => !shown.includes(key));
  return returned.reduce((piece, { name }) => withValue(piece, PIECE_KEYS, name, memory[name]), piece);
}

/** What players see for a piece that has no title of its own. It agrees with the server's Kind.Title. */
export function usualTitle(name: string): string {
  const words = name.split(/[_ ]/).filter(Boolean);
  return words.map(([first = "", ...rest]) => first.toUpperCase() + rest.join("")).join(" ");
}

/** Gives a piece the name that players see. Its key stays, and so do its picture and its match in other rule sets. */
export const withTitle = (name: string, piece: Piece, title: string): Piece => ({
  ...piece,
  title: title === usualTitle(name) ? undefined : title,
});

export const titleOf = (name: string, { title }: Piece) => title || usualTitle(name);
