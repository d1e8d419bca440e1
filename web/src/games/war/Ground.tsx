import type { WarGround, WarRulesView, WarTileView } from "../../api/wire";
import { centerOf, type Grid, translate } from "../grid";
import { outline } from "./outline";
import "./ground.css";

/** A tile to draw. One that has the key `ground`, even as undefined, overrules the rule set, as an editor needs. */
export type GroundedTile = WarTileView & { ground?: WarGround };

export const withGround = (tiles: GroundedTile[], rules: WarRulesView): GroundedTile[] =>
  tiles.map((tile) => ({ ground: rules.ground?.[tile.name], ...tile }));

export const GROUND_NAMES: Record<WarGround, string> = { water: "Water", mud: "Mud", objective: "Objective" };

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
      <path
        class="puddles"
        d="M-31-17c0-8 25-10 29-3s-5 11-15 11-14-3-14-8zM3 19c0-8 26-10 29-2s-7 11-16 10-13-3-13-8z"
      />
      <path class="gleam" d="M-24-18q6-4 13-2M10 18q6-4 13-2" />
      <path class="clods" d="M15-27h.1M29-14h.1M13-8h.1M-8 5h.1M-30 9h.1M-19 24h.1M32 2h.1M-6 33h.1M-4-34h.1" />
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
  const d = heights.map((height) => outline(centersAt(height), 7, 3)).join("");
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
