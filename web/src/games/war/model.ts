import { signal } from "@preact/signals";
import type { Color, WarActionView, WarKindView, WarPieceView, WarRulesView, WarView } from "../../api/wire";
import { remembered } from "../../app/settings";
import type { Scene } from "../contract";
import { fileAndRank } from "../grid";

export type WarScene = Scene<WarView, WarRulesView>;

/** The tile whose piece the card beside the board describes. */
export const inspected = signal<string | undefined>(undefined);

export const showHeights = remembered("war.heights", false);

export const pieceOn = (view: WarView, tile: string | undefined) => view.pieces.find((piece) => piece.tile === tile);

export function kindOf(rules: WarRulesView, letter: string): WarKindView {
  return rules.kinds.find((kind) => kind.letter === letter) ?? { name: "", title: letter, letter, value: 0, facts: [] };
}

export const digs = (action: WarActionView) => action.kind === "raise" || action.kind === "lower";

/** Whether a move needs a warning, and so a second tap or a second Enter. */
export const backfires = (action: WarActionView) => Boolean(action.intercepted || action.losesTiebreak);

/** By how many tiles a piece's height must lengthen its range, for it to get to a tile. */
export function rangeGained(rules: WarRulesView, piece: WarPieceView, tile: string): number {
  const { levelRange } = kindOf(rules, piece.letter);
  const [fromFile, fromRank] = fileAndRank(piece.tile);
  const [file, rank] = fileAndRank(tile);
  const distance = Math.max(Math.abs(file - fromFile), Math.abs(rank - fromRank));
  return levelRange ? Math.max(distance - levelRange, 0) : 0;
}

export const actionsOf = (view: WarView, color: Color) =>
  view.pieces.flatMap((piece) => (piece.color === color && piece.actions) || []);

/** Whether a typed move can be legal is not known until the player's turn, so only its piece and its tiles are checked. */
export function readMove(view: WarView, text: string, color: Color): string | undefined {
  const [, from, to, sign] = text.match(/^([a-z]\d+)-?x?([a-z]\d+)([+-]?)$/) ?? [];
  const possible = pieceOn(view, from)?.color === color && from !== to && view.tiles.some(({ name }) => name === to);
  return possible ? `${from}${to}${sign}` : undefined;
}

export function ratingNote(view: WarView): string | undefined {
  return view.pieces.some(({ actions }) => actions?.some(digs)) ? "Arrows mark digs." : undefined;
}

/** Applies what the server said that a move would do. The rest of the view follows with its answer. */
export function predict(view: WarView, move: string, mover: Color): WarView | undefined {
  const action = actionsOf(view, mover).find((action) => action.move === move);
  return action && afterAction(view, action);
}

export function afterAction(view: WarView, action: WarActionView): WarView {
  const pieces = view.pieces
    .filter(({ tile }) => tile !== action.victim && !(action.spent && tile === action.from))
    .map(({ tile, letter, color, waits }) => ({
      tile: action.lands && tile === action.from ? action.to : tile,
      letter,
      color,
      waits,
    }));
  const rise = action.kind === "raise" ? 1 : -1;
  const tiles = digs(action)
    ? view.tiles.map((tile) => (tile.name === action.to ? { ...tile, height: tile.height + rise } : tile))
    : view.tiles;
  const [black, white] = view.armies;
  return {
    ...view,
    pieces,
    tiles,
    last: action,
    armies: [
      { ...black, attackers: [], claiming: undefined },
      { ...white, attackers: [], claiming: undefined },
    ],
  };
}

const NO_STANDING = { score: 0, lost: [], royal: "", attackers: [] };

/** The armies of a position that is being edited, which the server has not described yet. */
export const UNJUDGED: WarView["armies"] = [NO_STANDING, NO_STANDING];

/** A piece as notation has it: White has the capitals. */
export const letterOf = (piece?: WarPieceView) =>
  piece?.color === "black" ? piece.letter.toLowerCase() : piece?.letter;
