import type { WarActionView, WarKindView, WarPieceView, WarRulesView, WarView } from "../api/wire";
import { cellName, range } from "../games/grid";
import { UNJUDGED } from "../games/war/model";

const kind = (title: string, letter: string, more: Partial<WarKindView> = {}): WarKindView => ({
  name: title,
  title,
  letter,
  value: 1,
  facts: [],
  ...more,
});

/** Rules with none of the options. `kinds` changes some pieces, by their letters. */
export function warRules(
  changes: Partial<WarRulesView> = {},
  kinds: Record<string, Partial<WarKindView>> = {},
): WarRulesView {
  return {
    kinds: [
      kind("Commander", "C"),
      kind("Bomber", "B", { interceptable: true }),
      kind("Artillery", "A", { interceptable: true, reloads: true }),
      kind("Air Defense", "D", { shields: 1 }),
      kind("Infantry", "I"),
    ].map((plain) => ({ ...plain, ...kinds[plain.letter] })),
    royal: "Commander",
    maxHeight: 4,
    maxClimb: 1,
    maxDrop: 1,
    cutCorners: true,
    bareCommanderLoses: false,
    unarmedLoses: false,
    materialTiebreak: false,
    quietPlies: 100,
    repetitions: 3,
    ...changes,
  };
}

/** A piece, written as in "Ic3". White has the capitals. */
export function warPiece(text: string, more: Partial<WarPieceView> = {}): WarPieceView {
  const letter = text.charAt(0).toUpperCase();
  return { letter, tile: text.slice(1), color: letter === text[0] ? "white" : "black", ...more };
}

export function warAction(move: string, more: Partial<WarActionView> = {}): WarActionView {
  return { move, from: move.slice(0, 2), to: move.slice(2), kind: "move", letter: "I", ...more };
}

/** A level board of 5 by 5 tiles. */
export function warView(pieces: WarPieceView[], changes: Partial<WarView> = {}): WarView {
  const tiles = range(25).map((i) => ({ name: cellName(i % 5, Math.floor(i / 5)), height: 0 }));
  return { files: 5, ranks: 5, tiles, pieces, armies: UNJUDGED, quiet: 0, ...changes };
}
