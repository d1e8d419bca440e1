import type { WarKindView, WarPieceView, WarRulesView, WarView } from "../../../api/wire";
import type { RuleFile } from "../../contract";
import { cellName, fileAndRank, range } from "../../grid";
import { UNJUDGED } from "../model";

export interface Reach {
  lines: string;
  range: [number, number];
  kind?: string;
}

export interface Piece {
  letter: string;
  value: number;
  move?: Reach;
  attack?: Reach;
  reload?: number;
  intercepts?: number;
  royal?: boolean;
  flies?: boolean;
  interceptable?: boolean;
  digs?: boolean;
}

/** A rule file of War in its standard form, which names no base. */
export interface WarFile extends RuleFile {
  setup: string;
  terrain: { max_height: number; max_climb: number; max_drop: number; heights: string };
  end: { bare_commander_loses: boolean; quiet_plies: number; repetitions: number };
  pieces: Record<string, Piece>;
}

/** What is on a tile: a letter or a dot, and a digit. */
type Tile = [piece: string, height: string];

const rowsOf = (grid: string) =>
  grid
    .trim()
    .split("\n")
    .map((row) => row.split(" "))
    .reverse();

export function sizeOf({ setup }: WarFile) {
  const rows = rowsOf(setup);
  return { files: rows[0]?.length ?? 0, ranks: rows.length };
}

function readerOf({ setup, terrain }: WarFile): (file: number, rank: number) => Tile {
  const [pieces, heights] = [rowsOf(setup), rowsOf(terrain.heights)];
  return (file, rank) => [pieces[rank]?.[file] ?? ".", heights[rank]?.[file] ?? "0"];
}

function redraw(rules: WarFile, files: number, ranks: number, tile: (file: number, rank: number) => Tile): WarFile {
  const grid = (layer: 0 | 1) =>
    range(ranks)
      .map(
        (row) =>
          `${range(files)
            .map((file) => tile(file, ranks - 1 - row)[layer])
            .join(" ")}\n`,
      )
      .join("");
  return { ...rules, setup: grid(0), terrain: { ...rules.terrain, heights: grid(1) } };
}

/** Grows or shrinks the board in its middle, alike for both sides. */
export function resize(rules: WarFile, files: number, ranks: number): WarFile {
  const [old, read] = [sizeOf(rules), readerOf(rules)];
  function source(at: number, from: number, to: number) {
    const kept = Math.floor(Math.min(from, to) / 2);
    if (at < kept) return at;
    if (at >= to - kept) return at + from - to;
    // A middle line stays the middle one. Any other place is none, and so is read as empty.
    return at === (to - 1) / 2 ? (from - 1) / 2 : -1;
  }
  return redraw(rules, files, ranks, (file, rank) =>
    read(source(file, old.files, files), source(rank, old.ranks, ranks)),
  );
}

export type Mirror = "off" | "turned" | "facing";

const otherSide = (letter: string) => (letter === letter.toUpperCase() ? letter.toLowerCase() : letter.toUpperCase());

/** Puts a piece or a height on a tile, and on its mirror image. A royal piece leaves the tile where it was. */
export function paint(
  rules: WarFile,
  cell: string,
  what: { piece?: string; height?: number },
  mirror: Mirror,
): WarFile {
  const [{ files, ranks }, read, [file, rank]] = [sizeOf(rules), readerOf(rules), fileAndRank(cell)];
  const targets = new Map<string, string | undefined>();
  if (mirror !== "off")
    targets.set(
      cellName(mirror === "turned" ? files - 1 - file : file, ranks - 1 - rank),
      what.piece && otherSide(what.piece),
    );
  targets.set(cell, what.piece);
  const royal = Object.values(rules.pieces).some(({ letter, royal }) => royal && letter === what.piece?.toUpperCase());
  return redraw(rules, files, ranks, (file, rank) => {
    const [piece, height] = read(file, rank);
    if (targets.has(cellName(file, rank)))
      return [targets.get(cellName(file, rank)) ?? piece, String(what.height ?? height)];
    return [royal && [...targets.values()].includes(piece) ? "." : piece, height];
  });
}

/** Changes or removes a piece. Those on the board follow it. */
export function withPiece(rules: WarFile, name: string, piece: Piece | undefined): WarFile {
  const old = Object.hasOwn(rules.pieces, name) ? rules.pieces[name]?.letter : undefined;
  const letter = piece?.letter ?? ".";
  const setup = old
    ? rules.setup.replace(new RegExp(old, "gi"), (found) => (found === old ? letter : letter.toLowerCase()))
    : rules.setup;
  const { [name]: _, ...others } = rules.pieces;
  return { ...rules, setup, pieces: piece ? { ...rules.pieces, [name]: piece } : others };
}

export function freeLetters({ pieces }: WarFile): string[] {
  return [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].filter(
    (letter) => !Object.values(pieces).some((piece) => piece.letter === letter),
  );
}

/** Draws a file that may not be valid, with what the server has said of the last one that was. */
export function sceneOfFile(
  rules: WarFile,
  valid: { view: WarView; rules: WarRulesView },
): { view: WarView; rules: WarRulesView } {
  const [{ files, ranks }, read] = [sizeOf(rules), readerOf(rules)];
  const cells = range(ranks).flatMap((rank) =>
    range(files).map((file) => ({ name: cellName(file, rank), tile: read(file, rank) })),
  );
  const tiles = cells.map(({ name, tile }) => ({ name, height: Number(tile[1]) }));
  const sameGround = tiles.every(
    ({ name, height }, i) => valid.view.tiles[i]?.name === name && valid.view.tiles[i].height === height,
  );
  const pieces = cells.flatMap(({ name, tile: [letter] }): WarPieceView[] =>
    letter === "."
      ? []
      : [{ tile: name, letter: letter.toUpperCase(), color: letter === letter.toUpperCase() ? "white" : "black" }],
  );
  const kinds = Object.entries(rules.pieces).map(
    ([name, { letter, value }]): WarKindView => ({
      name,
      title: name,
      facts: [],
      ...valid.rules.kinds.find((kind) => kind.name === name),
      letter,
      value,
    }),
  );
  return {
    view: {
      files,
      ranks,
      pieces,
      quiet: 0,
      armies: UNJUDGED,
      tiles: sameGround && tiles.length === valid.view.tiles.length ? valid.view.tiles : tiles,
    },
    rules: {
      ...valid.rules,
      kinds,
      maxHeight: Math.min(Math.max(Math.round(rules.terrain.max_height), ...tiles.map(({ height }) => height), 0), 9),
    },
  };
}
