/** Boards are drawn with cells this many units apart. */
export const CELL = 100;

export interface Point {
  x: number;
  y: number;
}

export interface Grid {
  files: number;
  ranks: number;
  flipped: boolean;
}

export const fileLetter = (file: number) => String.fromCharCode(97 + file);
export const cellName = (file: number, rank: number) => fileLetter(file) + (rank + 1);
export const range = (length: number) => Array.from({ length }, (_, i) => i);

export function fileAndRank(name: string): [file: number, rank: number] {
  return [name.charCodeAt(0) - 97, Number.parseInt(name.slice(1), 10) - 1];
}

export function centerAt(grid: Grid, file: number, rank: number): Point {
  const column = grid.flipped ? grid.files - 1 - file : file;
  const row = grid.flipped ? rank : grid.ranks - 1 - rank;
  return { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL };
}

export const centerOf = (grid: Grid, name: string) => centerAt(grid, ...fileAndRank(name));

/** The name of the square cell under a point, if the board has one there. */
export function cellUnder(grid: Grid, { x, y }: Point): string | undefined {
  const column = Math.floor(x / CELL);
  const row = Math.floor(y / CELL);
  if (column < 0 || row < 0 || column >= grid.files || row >= grid.ranks) return undefined;
  return grid.flipped ? cellName(grid.files - 1 - column, row) : cellName(column, grid.ranks - 1 - row);
}

/** Where a pointer is, in the units of the board that it is over. */
export function pointerOn(board: SVGSVGElement, event: MouseEvent): Point {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM()?.inverse());
}

export const translate = ({ x, y }: Point) => `translate(${x} ${y})`;

export const viewBox = (grid: Grid, margin: number) =>
  `${-margin} ${-margin} ${grid.files * CELL + 2 * margin} ${grid.ranks * CELL + 2 * margin}`;

/** The names of the cells that a move mentions. */
export const namesIn = (move: string): string[] => move.match(/[a-z]\d+/g) ?? [];

/** Writes a board's ranks from the top. An empty letter is an empty cell. */
export function writeRanks(files: number, ranks: number, letter: (file: number, rank: number) => string): string {
  const rows = range(ranks).map((rank) => range(files).map((file) => letter(file, ranks - 1 - rank) || "."));
  return rows.map((row) => row.join("").replace(/\.+/g, (run) => String(run.length))).join("/");
}
