import { along } from "../../ui/rating";
import { CELL, cellUnder, centerOf, fileAndRank, type Grid, translate } from "../grid";
import { type GroundedTile, GroundLayer } from "./Ground";

// The colors go from meadow to snow, and each is lighter than the last.
const RAMP = ["#6d9a5b", "#93b364", "#c3c377", "#e2cc97", "#f6eedd"];
const HALF = CELL / 2;

const shareOf = (height: number, maxHeight: number) => height / Math.max(maxHeight, 1);

export const groundColor = (height: number, maxHeight: number) => along(RAMP, shareOf(height, maxHeight));

// A tile's sides are drawn inside its own cell, so that it never covers a neighbor.
const southFace = (drop: number) => (drop > 0 ? Math.min(6 + 6 * drop, 24) : 0);
const eastFace = (drop: number) => (drop > 0 ? Math.min(3 + 3 * drop, 12) : 0);

/** The neighbors on the screen, clockwise from the top. */
const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
] as const;

/** Broken rock along the top of a cell, which spills down the slope. */
export function Cliff({ transform }: { transform: string }) {
  return (
    <g class="cliff" transform={transform}>
      <path d="M-52-47H52v-7l-6-9-8 4-7-7-10 8-9-5-7 5-9-9-9 8-8-4-8 5-8-7-9 5-6 6z" />
      <path
        class="facets"
        d="m46-61-6 10h8zM31-63l-8 12h11zM12-61l-6 10h9zM-4-64l-8 13H0zM-21-61l-6 10h8zM-37-62l-8 11h11z"
      />
    </g>
  );
}

// A little scenery for each band of height: grass, scrub, stones and drifts.
const SCENERY = [
  "m0 0-3-8m6 8 1-11m3 11 4-7",
  "m0 0-2-7m6 7 3-8",
  "M-4 0q4-8 9 0m6 3h3",
  "M-5 0l4-6 6 2 2 4m6 2h2",
  "M-8 0q5-5 10 0t10 0",
];

function Scenery({ tile, fraction }: { tile: string; fraction: number }) {
  const [file, rank] = fileAndRank(tile);
  // The places look random, but depend only on the tile, so they never change.
  const scatter = (salt: number) => (((file * 37 + rank * 59 + salt) * (file * 11 + rank * 7 + 13)) % 53) - 28;
  const d = SCENERY[Math.round(fraction * (SCENERY.length - 1))];
  return <path class="scenery" d={d} transform={translate({ x: scatter(0), y: scatter(17) + 2 })} />;
}

interface Props {
  tiles: GroundedTile[];
  maxHeight: number;
  grid: Grid;
  numbered: boolean;
}

export function Terrain({ tiles, maxHeight, grid, numbered }: Props) {
  const byName = new Map(tiles.map((tile) => [tile.name, tile]));
  const placed = tiles.map((tile) => {
    const at = centerOf(grid, tile.name);
    const around = SIDES.map(([dx, dy]) =>
      byName.get(cellUnder(grid, { x: at.x + dx * CELL, y: at.y + dy * CELL }) ?? ""),
    );
    const drops = around.map((neighbor) => tile.height - (neighbor ?? tile).height);
    const cliffs = around.flatMap((neighbor, side) => (neighbor && tile.cliffs?.includes(neighbor.name) ? [side] : []));
    return { tile, at, drops, cliffs };
  });
  return (
    <g class="terrain">
      {placed.map(({ tile, at }) => (
        <g
          key={tile.name}
          transform={translate(at)}
          data-tile={tile.name}
          data-height={tile.height}
          data-ground={tile.ground}
        >
          <rect
            class="top"
            x={-HALF}
            y={-HALF}
            width={CELL}
            height={CELL}
            style={{ fill: groundColor(tile.height, maxHeight) }}
          />
          {!tile.ground && <Scenery tile={tile.name} fraction={shareOf(tile.height, maxHeight)} />}
        </g>
      ))}
      <GroundLayer {...{ tiles, grid }} />
      {placed.map(({ tile, at, drops }) => (
        <g key={tile.name} transform={translate(at)}>
          {tile.ground && <rect class="seam" x={-HALF} y={-HALF} width={CELL} height={CELL} />}
          <Relief drops={drops} />
          {numbered && (
            <text class={tile.ground ? "height outlined" : "height"} x="-34" y="-31">
              {tile.height}
            </text>
          )}
        </g>
      ))}
      {placed.flatMap(({ tile, at, cliffs }) =>
        cliffs.map((side) => <Cliff key={tile.name + side} transform={`${translate(at)} rotate(${90 * side})`} />),
      )}
    </g>
  );
}

/** The sides and shadows of a tile, lit from the upper left. drops holds how far it stands above each neighbor. */
function Relief({ drops: [north = 0, east = 0, south = 0, west = 0] }: { drops: number[] }) {
  const bottom = HALF - southFace(south);
  const right = HALF - eastFace(east);
  return (
    <>
      {north < 0 && <rect x={-HALF} y={-HALF} width={CELL} height={10 + southFace(-north)} fill="url(#shade-down)" />}
      {west < 0 && <rect x={-HALF} y={-HALF} width={8 + southFace(-west)} height={CELL} fill="url(#shade-right)" />}
      {north > 0 && <path class="lit" d={`M-50-50H50L${right}-45H-50z`} />}
      {west > 0 && <path class="lit" d={`M-50-50h5V${bottom}L-50 50z`} />}
      {east > 0 && <path class="east" d={`M50-50V50L${right} ${bottom}V-50z`} />}
      {south > 0 && <path class="south" d={`M-50 50H50L${right} ${bottom}H-50z`} />}
    </>
  );
}

export function Shades() {
  return (
    <defs>
      {[
        ["shade-down", 0, 1],
        ["shade-right", 1, 0],
      ].map(([id, x2, y2]) => (
        <linearGradient key={id} id={String(id)} {...{ x2, y2 }}>
          <stop stop-color="#13210f" stop-opacity=".42" />
          <stop offset="1" stop-color="#13210f" stop-opacity="0" />
        </linearGradient>
      ))}
    </defs>
  );
}
