// The model of War's rule editor: changes to a parsed rule file. A file may be invalid on the way, and the server
// checks each version.
import type { WarValues } from "../../../api/ruleKeys";
import type { RuleFile } from "../../contract";
import { FURTHER_SILHOUETTES } from "../silhouettes";
import { type Piece, titleOf } from "./piece";

/** A rule file of War in its standard form, which names no base. */
export type WarFile = RuleFile & WarValues;

/** A tile without a piece, and also the mark of plain ground. */
export const EMPTY = ".";

export const isWhite = (letter: string) => letter === letter.toUpperCase();

export const hasPiece = (rules: WarFile, name: string) => Object.hasOwn(rules.pieces, name);

/** Adds, changes or removes a kind of piece. Those on the board get its new letter, or are removed with it. */
export function withPiece(rules: WarFile, name: string, piece: Piece | undefined): WarFile {
  const oldLetter = hasPiece(rules, name) ? rules.pieces[name]?.letter : undefined;
  const letter = piece?.letter ?? EMPTY;
  const setup = oldLetter
    ? rules.setup.replace(new RegExp(oldLetter, "gi"), (found) => (isWhite(found) ? letter : letter.toLowerCase()))
    : rules.setup;
  const { [name]: _, ...others } = rules.pieces;
  return { ...rules, setup, pieces: piece ? { ...rules.pieces, [name]: piece } : others };
}

export function freeLetters({ pieces }: WarFile): string[] {
  const used = Object.values(pieces).map(({ letter }) => letter);
  return [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].filter((letter) => !used.includes(letter));
}

export function isTitleTaken({ pieces }: WarFile, wanted: string): boolean {
  const titles = Object.entries(pieces).map(([name, piece]) => titleOf(name, piece));
  return titles.some((title) => title.toLowerCase() === wanted.toLowerCase());
}

// This leaves room for a number, within the limit of a piece's name.
const LONGEST_KEY = 30;

/** A free key in a rule file, for a piece's name as a designer types it. */
export function pieceName(rules: WarFile, typed: string): string {
  const words: string[] = typed.toLowerCase().match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? [];
  // JavaScript would sort a key that is a number before all the others.
  if (!/\p{L}/u.test(typed)) words.unshift("piece");
  const stem = [...words.join("_")].slice(0, LONGEST_KEY).join("");
  let name = stem;
  for (let copy = 2; hasPiece(rules, name); copy++) name = `${stem}_${copy}`;
  return name;
}

/**
 * A piece for a designer to start from, with the first free letter of its name. Undefined if no letter is free.
 * A name such as "Patrol Boat" gets its silhouette too. A plain "Boat" has that one without saying so.
 */
export function newPiece(rules: WarFile, name: string): Piece | undefined {
  const free = freeLetters(rules);
  const letter = [...name.toUpperCase()].find((each) => free.includes(each)) ?? free[0];
  if (!letter) return undefined;
  const words = pieceName(rules, name).split("_");
  return {
    silhouette: words.length > 1 ? words.findLast((word) => Object.hasOwn(FURTHER_SILHOUETTES, word)) : undefined,
    letter,
    value: 2,
    move: { lines: "any", range: [1, 2] },
    attack: { lines: "any", range: [1, 1], kind: "charge" },
  };
}
