import type { WarGround, WarRulesView, WarTileView } from "../../api/wire";
import { centerOf, type Grid, translate } from "../grid";
import { outline } from "./outline";
import "./ground.css";

/** A tile to draw. One that has the key `ground`, even as undefined, overrules the rule set, as an editor needs. */
export type GroundedTile = WarTileView & { ground?: WarGround };

export const withGround = (tiles: GroundedTile[], rules: WarRulesView): GroundedTile[] =>
  tiles.map((tile) => ({ ground: rules.ground?.[tile.name], ...tile }));

export const GROUND_NAMES: Record<WarGround, string> = { water: "Water", mud: "Mud", objective: "Objective" };

const RUTS = "M-33 6C-14 2-2-18 27-26M-27 26C-8 22 4 2 33-6";

// The kinds differ in pattern as well as in color, so that they read in grayscale and in print.
const PATTERNS = {
  water: (
    <path
      class="waves"
      d="M-29-17q6 7 12 0q6 7 12 0q6 7 12 0M-7 2q6 7 12 0q6 7 12 0q6 7 12 0M-26 21q6 7 12 0q6 7 12 0"
    />
  ),
  mud: (
    <>
      <path class="ruts" d={RUTS} />
      <path class="treads" d={RUTS} />
      <path
        class="puddles"
        d="M8 29c-5-4 4-7 10-7s5-5 12-4 7 6 3 9-9 2-12 4-10 1-13-2zM-35-23c-3-4 4-6 8-6s7-4 11-2 1 6-4 7-12 5-15 1z"
      />
    </>
  ),
};

/** The ring is wider than a piece, so that an objective still shows when one stands on it. */
function Objective() {
  return (
    <g class="objective">
      <circle class="plate" r="42" />
      <circle class="ring" r="42" />
      <circle class="checks" r="42" pathLength={24} />
      <path class="star" d="M0-27l7.6 16.6 18.1 2.1-13.4 12.3 3.6 17.8L0 12.9l-15.9 8.9 3.6-17.8-13.4-12.3 18.1-2.1z" />
    </g>
  );
}

/** Water or mud. Neighboring tiles of one height run together, and a bank keeps that height's color in view. */
function Pools({ kind, tiles, grid }: { kind: "water" | "mud"; tiles: GroundedTile[]; grid: Grid }) {
  const wet = tiles.filter(({ ground }) => ground === kind);
  if (wet.length === 0) return null;
  const centersAt = (height: number) =>
    wet.filter((tile) => tile.height === height).map(({ name }) => centerOf(grid, name));
  const heights = [...new Set(wet.map(({ height }) => height))];
  const d = heights.map((height) => outline(centersAt(height), 7, kind === "mud" ? 5 : 3)).join("");
  return (
    <g class={kind}>
      <path class="bank" d={d} />
      <path class="pool" d={d} />
      {wet.map(({ name }) => (
        <g key={name} transform={translate(centerOf(grid, name))}>
          {PATTERNS[kind]}
        </g>
      ))}
    </g>
  );
}

/** The water, mud and objectives of a board. */
export function GroundLayer({ tiles, grid }: { tiles: GroundedTile[]; grid: Grid }) {
  return (
    <g class="ground">
      <Pools kind="mud" {...{ tiles, grid }} />
      <Pools kind="water" {...{ tiles, grid }} />
      {tiles
        .filter(({ ground }) => ground === "objective")
        .map(({ name }) => (
          <g key={name} transform={translate(centerOf(grid, name))}>
            <Objective />
          </g>
        ))}
    </g>
  );
}

const ONE_TILE = { files: 1, ranks: 1, flipped: false };

/** One tile of a kind of ground, for a key or a palette. Without a kind, it is plain. */
export function GroundSwatch({ ground }: { ground?: WarGround }) {
  return (
    <svg class="war swatch ground-swatch" viewBox="0 0 100 100" aria-hidden="true">
      <GroundLayer tiles={[{ name: "a1", height: 0, ground }]} grid={ONE_TILE} />
    </svg>
  );
}
