// Painting and resizing: the changes to the three grids of a parsed rule file.
import type { WarGround } from "../../../api/wire";
import { cellName, fileAndRank, range } from "../../grid";
import { EMPTY, isWhite, type WarFile } from "./file";

export const GROUND_MARKS = { plain: EMPTY, water: "w", mud: "m", objective: "*" };

/** What the file's grids have for one tile: a letter or a dot, a digit, and a mark. */
interface Tile {
  piece: string;
  height: string;
  ground: string;
}

/** What a brush puts on a tile. */
export interface Paint {
  piece?: string;
  height?: number;
  ground?: WarGround | "plain";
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

/** Reads the tiles of a file. A place that is off its board is empty, low and plain. */
export function tilesOf({ setup, terrain }: WarFile): TileAt {
  const pieces = ranksOf(setup);
  const heights = ranksOf(terrain.heights);
  const marks = terrain.ground ? ranksOf(terrain.ground) : [];
  return (file, rank) => ({
    piece: pieces[rank]?.[file] ?? EMPTY,
    height: heights[rank]?.[file] ?? "0",
    ground: marks[rank]?.[file] ?? EMPTY,
  });
}

/** Replaces the grids of a file. Ground that is all plain is left out, so that painting it away is no change. */
function withBoard(rules: WarFile, files: number, ranks: number, tileAt: TileAt): WarFile {
  const fromTheTop = range(ranks).reverse();
  const rows = fromTheTop.map((rank) => range(files).map((file) => tileAt(file, rank)));
  const grid = (layer: keyof Tile) => rows.map((row) => `${row.map((tile) => tile[layer]).join(" ")}\n`).join("");
  const ground = rows.flat().some((tile) => tile.ground !== EMPTY) ? grid("ground") : undefined;
  return { ...rules, setup: grid("piece"), terrain: { ...rules.terrain, heights: grid("height"), ground } };
}

/** Says which of the old files or ranks a new one is taken from, or gives -1 for one that is added. */
function lineBefore(line: number, oldCount: number, newCount: number): number {
  const keptAtEachEdge = Math.floor(Math.min(oldCount, newCount) / 2);
  if (line < keptAtEachEdge) return line;
  if (line >= newCount - keptAtEachEdge) return line + oldCount - newCount;
  const bothHaveAMiddle = oldCount % 2 === 1 && newCount % 2 === 1;
  return bothHaveAMiddle && line === (newCount - 1) / 2 ? (oldCount - 1) / 2 : -1;
}

/** Grows or shrinks a board in its middle, so that both sides keep their corners. It may be another file's board. */
export function resize(rules: WarFile, files: number, ranks: number, from = rules): WarFile {
  const old = sizeOf(from);
  const tileAt = tilesOf(from);
  return withBoard(rules, files, ranks, (file, rank) =>
    tileAt(lineBefore(file, old.files, files), lineBefore(rank, old.ranks, ranks)),
  );
}

/** Where a change is repeated for the other side: nowhere, across the center, or on the same file. */
export type Mirror = "off" | "turned" | "facing";

const otherSide = (letter: string) => (isWhite(letter) ? letter.toLowerCase() : letter.toUpperCase());

const kindFor = ({ pieces }: WarFile, letter?: string) =>
  Object.values(pieces).find((kind) => kind.letter === letter?.toUpperCase());

/**
 * Paints one tile. Where water meets a piece that does not fly, the one that was there gives way. A royal piece stays,
 * since no game could start without it, and the server then says that it must be moved.
 */
function painted(rules: WarFile, old: Tile, { piece, height, ground }: Paint): Tile {
  const tile = {
    piece: piece ?? old.piece,
    height: String(height ?? old.height),
    ground: ground ? GROUND_MARKS[ground] : old.ground,
  };
  const kind = kindFor(rules, tile.piece);
  if (!kind || kind.flies || tile.ground !== GROUND_MARKS.water) return tile;
  if (piece) return { ...tile, ground: EMPTY };
  return ground && !kind.royal ? { ...tile, piece: EMPTY } : tile;
}

/** Paints a tile and its mirror image. A royal piece leaves the tile where it was. */
export function paint(rules: WarFile, cell: string, brush: Paint, mirror: Mirror): WarFile {
  const { files, ranks } = sizeOf(rules);
  // The clicked tile comes last, so it wins if it is its own image.
  const strokes = new Map<string, Paint>();
  if (mirror !== "off") {
    const [file, rank] = fileAndRank(cell);
    const image = cellName(mirror === "turned" ? files - 1 - file : file, ranks - 1 - rank);
    strokes.set(image, { ...brush, piece: brush.piece && otherSide(brush.piece) });
  }
  strokes.set(cell, brush);

  const moved = kindFor(rules, brush.piece)?.royal ? [...strokes.values()].map(({ piece }) => piece) : [];
  const tileAt = tilesOf(rules);
  return withBoard(rules, files, ranks, (file, rank) => {
    const old = tileAt(file, rank);
    const stroke = strokes.get(cellName(file, rank));
    if (stroke) return painted(rules, old, stroke);
    return moved.includes(old.piece) ? { ...old, piece: EMPTY } : old;
  });
}
