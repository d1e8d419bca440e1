import { useMemo } from "preact/hooks";
import type { Color, QuaxView } from "../../api/wire";
import { ratingColors } from "../../ui/rating";
import { Coordinates } from "../Coordinates";
import type { Geometry } from "../contract";
import { CELL, type Grid, translate, viewBox } from "../grid";
import { allCells, cellAt, gridOf, isRhombus, middleOf, radiusOf, shapeOf } from "./cells";
import "./quax.css";

export const MARGIN = 52;
const BAND = 42;

export function geometry(view: QuaxView, flipped: boolean): Geometry {
  const grid = gridOf(view, flipped);
  function cornerOf(cell: string) {
    const { x, y } = middleOf(grid, cell);
    const corner = cellAt(grid, { x: x + CELL / 2, y: y - CELL / 2 });
    return corner && isRhombus(corner) ? corner : undefined;
  }
  return {
    viewBox: viewBox(grid, MARGIN),
    middleOf: (cell) => middleOf(grid, cell),
    cellAt: (point) => cellAt(grid, point),
    radiusOf,
    cornerOf,
  };
}

export function Stone({ cell, color }: { cell: string; color: Color }) {
  return (
    <g class={`stone ${color}`}>
      <path class="edge" d={shapeOf(cell)} />
      <path class="face" d={shapeOf(cell)} transform={isRhombus(cell) ? "scale(.66)" : "scale(.8)"} />
    </g>
  );
}

function EmptyBoard({ grid }: { grid: Grid }) {
  const side = grid.files * CELL;
  const middle = side / 2;
  // A color's two edges are drawn as two triangles that meet in the center. The cells hide all but their bases.
  const hourglass = `M${-BAND} ${-BAND}H${side + BAND}L${-BAND} ${side + BAND}H${side + BAND}z`;
  return (
    <>
      <rect class="rim" x={-MARGIN} y={-MARGIN} width={side + 2 * MARGIN} height={side + 2 * MARGIN} rx="20" />
      <path class="goal black" d={hourglass} />
      <path class="goal white" d={hourglass} transform={`rotate(90 ${middle} ${middle})`} />
      <Coordinates grid={grid} distance={BAND / 2} />
      {allCells(grid.files).map((cell) => (
        <path
          key={cell}
          class={isRhombus(cell) ? "rhombus" : "octagon"}
          d={shapeOf(cell)}
          transform={translate(middleOf(grid, cell))}
          data-cell={cell}
        />
      ))}
    </>
  );
}

function Overlay({ view, grid, ratings }: { view: QuaxView; grid: Grid; ratings: ReadonlyMap<string, number> }) {
  const empty = allCells(view.size).filter((cell) => !view.taken[cell]);
  return (
    <g class="overlay">
      {empty.map((cell) => {
        const percent = ratings.get(view.moves[cell] ?? "") ?? 0;
        const { fill, ink } = ratingColors(percent);
        return (
          <g
            key={cell}
            class={isRhombus(cell) ? "small" : undefined}
            transform={translate(middleOf(grid, cell))}
            data-rated={cell}
          >
            <path d={shapeOf(cell)} style={{ fill }} />
            <text fill={ink}>
              {percent}
              <tspan>%</tspan>
            </text>
          </g>
        );
      })}
    </g>
  );
}

interface Props {
  view: QuaxView;
  grid: Grid;
  ratings?: ReadonlyMap<string, number>;
  animate?: boolean;
  ghost?: { cell: string; color: Color };
}

/** The layers of the board. */
export function Tiling({ view, grid, ratings, animate, ghost }: Props) {
  const at = (cell: string) => translate(middleOf(grid, cell));
  const still = useMemo(
    () => (
      <>
        <EmptyBoard grid={grid} />
        {ratings && !view.chain && <Overlay {...{ view, grid, ratings }} />}
        {Object.entries(view.taken).map(([cell, color]) => (
          <g key={cell} transform={at(cell)} data-stone={cell} data-color={color}>
            <g class={animate && cell === view.last ? "drop" : undefined}>
              <Stone cell={cell} color={color} />
            </g>
          </g>
        ))}
      </>
    ),
    [view, grid.flipped, ratings, animate],
  );
  const chain = view.chain?.map((cell) => Object.values(middleOf(grid, cell)).join()).join(" ");
  return (
    <>
      {still}
      {chain && <polyline class="chain" points={chain} pathLength={1} />}
      {view.last && <circle class="last" r={isRhombus(view.last) ? 9 : 14} transform={at(view.last)} />}
      {ghost && (
        <g class="ghost" transform={at(ghost.cell)}>
          <Stone {...ghost} />
          <path class="aim" d={shapeOf(ghost.cell)} />
        </g>
      )}
    </>
  );
}

export function Picture({ view, flipped = false }: { view: QuaxView; flipped?: boolean }) {
  const grid = gridOf(view, flipped);
  return (
    <svg class="board-picture quax" viewBox={viewBox(grid, MARGIN)} role="img" aria-label="A board of Quax">
      <Tiling view={view} grid={grid} />
    </svg>
  );
}
