import { CELL, centerAt, fileLetter, type Grid, range } from "./grid";

/** The letters and numbers around a board, at a distance from its edge. */
export function Coordinates({ grid, distance }: { grid: Grid; distance: number }) {
  return (
    <g class="coordinates">
      {[-distance, grid.ranks * CELL + distance].map((y) =>
        range(grid.files).map((file) => (
          <text key={`${y} ${file}`} class="file" x={centerAt(grid, file, 0).x} y={y - 2}>
            {fileLetter(file)}
          </text>
        )),
      )}
      {[-distance, grid.files * CELL + distance].map((x) =>
        range(grid.ranks).map((rank) => (
          <text key={`${x} ${rank}`} class="rank" x={x} y={centerAt(grid, 0, rank).y}>
            {rank + 1}
          </text>
        )),
      )}
    </g>
  );
}
