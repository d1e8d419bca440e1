// The model of War's rule editor: changes to a parsed rule file. A file may be invalid on the way, and the server
// checks each version.
import { type WarValues, warKeys } from "../../../api/ruleKeys";
import type { WarKindView, WarPieceView, WarRulesView, WarTileView, WarView } from "../../../api/wire";
import type { RuleFile } from "../../contract";
import { cellName, fileAndRank, range } from "../../grid";
import { keyAt } from "../../keys";
import { UNJUDGED } from "../model";

/** A rule file of War in its standard form, which names no base. */
export type WarFile = RuleFile & WarValues;
export type Piece = WarValues["pieces"][string];
export type Reach = NonNullable<Piece["move"]>;

const EMPTY = ".";

/** What the file's two grids have for one tile: a letter or a dot, and a digit. */
interface Tile {
  piece: string;
  height: string;
}

type TileAt = (file: number, rank: number) => Tile;

/** Splits a grid into its ranks, from the bottom up. */
function ranksOf(grid: string): string[][] {
  const rows = grid.trim().split("\n");
  return rows.map((row) => row.split(" ")).reverse();
}

export function sizeOf({ setup }: WarFile) {
  const ranks = ranksOf(setup);
  return { files: ranks[0]?.length ?? 0, ranks: ranks.length };
}

/** Reads the tiles of a file. A place that is off its board is empty and low. */
function tilesOf({ setup, terrain }: WarFile): TileAt {
  const pieces = ranksOf(setup);
  const heights = ranksOf(terrain.heights);
  return (file, rank) => ({ piece: pieces[rank]?.[file] ?? EMPTY, height: heights[rank]?.[file] ?? "0" });
}

/** Replaces both grids of a file. */
function withBoard(rules: WarFile, files: number, ranks: number, tileAt: TileAt): WarFile {
  const fromTheTop = range(ranks).reverse();
  const rows = fromTheTop.map((rank) => range(files).map((file) => tileAt(file, rank)));
  const grid = (layer: keyof Tile) => rows.map((row) => `${row.map((tile) => tile[layer]).join(" ")}\n`).join("");
  return { ...rules, setup: grid("piece"), terrain: { ...rules.terrain, heights: grid("height") } };
}

/** Says which of the old files or ranks a new one is taken from, or gives -1 for one that is added. */
function lineBefore(line: number, oldCount: number, newCount: number): number {
  const keptAtEachEdge = Math.floor(Math.min(oldCount, newCount) / 2);
  if (line < keptAtEachEdge) return line;
  if (line >= newCount - keptAtEachEdge) return line + oldCount - newCount;
  const bothHaveAMiddle = oldCount % 2 === 1 && newCount % 2 === 1;
  return bothHaveAMiddle && line === (newCount - 1) / 2 ? (oldCount - 1) / 2 : -1;
}

/** Grows or shrinks the board in its middle, so that both sides keep their corners. */
export function resize(rules: WarFile, files: number, ranks: number): WarFile {
  const old = sizeOf(rules);
  const tileAt = tilesOf(rules);
  return withBoard(rules, files, ranks, (file, rank) =>
    tileAt(lineBefore(file, old.files, files), lineBefore(rank, old.ranks, ranks)),
  );
}

/** Where a change is repeated for the other side: nowhere, across the center, or on the same file. */
export type Mirror = "off" | "turned" | "facing";

const isWhite = (letter: string) => letter === letter.toUpperCase();
const otherSide = (letter: string) => (isWhite(letter) ? letter.toLowerCase() : letter.toUpperCase());

/** Puts a piece or a height on a tile, and on its mirror image. A royal piece leaves the tile where it was. */
export function paint(
  rules: WarFile,
  cell: string,
  { piece, height }: { piece?: string; height?: number },
  mirror: Mirror,
): WarFile {
  const { files, ranks } = sizeOf(rules);
  // The piece for each tile that is painted. The clicked tile comes last, so it wins if it is its own image.
  const painted = new Map<string, string | undefined>();
  if (mirror !== "off") {
    const [file, rank] = fileAndRank(cell);
    const image = cellName(mirror === "turned" ? files - 1 - file : file, ranks - 1 - rank);
    painted.set(image, piece && otherSide(piece));
  }
  painted.set(cell, piece);

  const isRoyal = Object.values(rules.pieces).some(({ letter, royal }) => royal && letter === piece?.toUpperCase());
  const moved = isRoyal ? [...painted.values()] : [];
  const tileAt = tilesOf(rules);
  return withBoard(rules, files, ranks, (file, rank) => {
    const name = cellName(file, rank);
    const old = tileAt(file, rank);
    if (painted.has(name)) return { piece: painted.get(name) ?? old.piece, height: String(height ?? old.height) };
    return moved.includes(old.piece) ? { ...old, piece: EMPTY } : old;
  });
}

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

export function isTitleTaken({ pieces }: WarFile, wanted: string): boolean {
  const titles = Object.entries(pieces).map(([name, { title }]) => title || usualTitle(name));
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

/** A piece for a designer to start from, with the first free letter of its name. Undefined if no letter is free. */
export function newPiece(rules: WarFile, name: string): Piece | undefined {
  const free = freeLetters(rules);
  const letter = [...name.toUpperCase()].find((each) => free.includes(each)) ?? free[0];
  if (!letter) return undefined;
  return {
    letter,
    value: 2,
    move: { lines: "any", range: [1, 2] },
    attack: { lines: "any", range: [1, 1], kind: "charge" },
  };
}

interface Drawing {
  view: WarView;
  rules: WarRulesView;
}

/** Draws a file that may not be valid. What only the server can work out comes from the last version that was valid. */
export function sceneOfFile(rules: WarFile, valid: Drawing): Drawing {
  const { files, ranks } = sizeOf(rules);
  const tileAt = tilesOf(rules);
  const tiles: WarTileView[] = [];
  const pieces: WarPieceView[] = [];
  for (const rank of range(ranks)) {
    for (const file of range(files)) {
      const name = cellName(file, rank);
      const { piece, height } = tileAt(file, rank);
      tiles.push({ name, height: Number(height) });
      if (piece !== EMPTY)
        pieces.push({ tile: name, letter: piece.toUpperCase(), color: isWhite(piece) ? "white" : "black" });
    }
  }
  // The server's tiles also have their cliffs, which are right only while the ground is the same.
  const shownTiles = isSameGround(tiles, valid.view.tiles) ? valid.view.tiles : tiles;
  const highest = Math.max(Math.round(rules.terrain.max_height), ...tiles.map(({ height }) => height), 0);
  const maxHeight = Math.min(highest, keyAt(warKeys, "terrain.max_height").max);
  return {
    view: { files, ranks, pieces, quiet: 0, armies: UNJUDGED, tiles: shownTiles },
    rules: { ...valid.rules, kinds: kindsOf(rules, valid.rules.kinds), maxHeight },
  };
}

function isSameGround(ours: WarTileView[], theirs: WarTileView[]): boolean {
  const isSame = ({ name, height }: WarTileView, i: number) => theirs[i]?.name === name && theirs[i].height === height;
  return ours.length === theirs.length && ours.every(isSame);
}

function kindsOf({ pieces }: WarFile, known: WarKindView[]): WarKindView[] {
  return Object.entries(pieces).map(([name, { title, letter, value }]) => {
    const card = known.find((kind) => kind.name === name) ?? { name, title: title || usualTitle(name), facts: [] };
    return { ...card, letter, value };
  });
}
