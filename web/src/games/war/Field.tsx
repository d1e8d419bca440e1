import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Frame, WarPieceView, WarRulesView, WarView } from "../../api/wire";
import { Coordinates } from "../Coordinates";
import type { Geometry } from "../contract";
import { CELL, cellUnder, centerOf, type Grid, type Point, translate, viewBox } from "../grid";
import { arrivingFrom } from "./Effects";
import { Figure } from "./Figure";
import { type GroundedTile, withGround } from "./Ground";
import { Lines, Zones } from "./Lines";
import { Mark, Marks } from "./Marks";
import { kindOf, pieceOn, type WarScene } from "./model";
import { Shades, Terrain } from "./Terrain";
import "./war.css";

export const MARGIN = 30;

export function geometry({ files, ranks }: WarView, flipped: boolean): Geometry {
  const grid = { files, ranks, flipped };
  return {
    viewBox: viewBox(grid, MARGIN),
    middleOf: (tile) => centerOf(grid, tile),
    cellAt: (point) => cellUnder(grid, point),
    radiusOf: () => CELL / 2,
  };
}

interface Props extends Omit<WarScene, "frame"> {
  frame?: Frame;
  grid: Grid;
  numbered: boolean;
  /** The piece whose possibilities are marked. */
  focus?: WarPieceView;
  /** The tile at which that piece is aimed. */
  aim?: string;
  selected?: string;
  /** A tile about which the player is choosing. */
  target?: string;
  /** Whether the piece that moved last slides to its tile. */
  slide?: boolean;
  carried?: { tile: string; at: Point };
  children?: ComponentChildren;
}

/** The layers of the board, from the ground up. */
export function Field({
  frame,
  view,
  rules,
  grid,
  numbered,
  focus,
  aim,
  selected,
  target,
  slide,
  carried,
  children,
}: Props) {
  const { tiles, last } = view;
  const ground = useMemo(
    () => (
      <>
        <Shades />
        <rect
          class="rim"
          x={-MARGIN}
          y={-MARGIN}
          width={grid.files * CELL + 2 * MARGIN}
          height={grid.ranks * CELL + 2 * MARGIN}
          rx="20"
        />
        <Coordinates grid={grid} distance={MARGIN / 2} />
        <Terrain maxHeight={rules.maxHeight} tiles={withGround(tiles, rules)} {...{ grid, numbered }} />
      </>
    ),
    [tiles, rules, grid.flipped, numbered],
  );
  const highlight = (tile: string, kind: string) => (
    <rect
      key={kind + tile}
      class={`highlight ${kind}`}
      x="-47"
      y="-47"
      width="94"
      height="94"
      rx="8"
      transform={translate(centerOf(grid, tile))}
    />
  );
  const lifted = (piece: WarPieceView) => Number(piece.tile === (carried?.tile ?? last?.to));
  return (
    <>
      {ground}
      {last && [highlight(last.from, "last from"), highlight(last.to, "last")]}
      {view.armies.flatMap(({ royal, attackers }) =>
        attackers.length > 0
          ? [highlight(royal, "danger"), ...attackers.map((tile) => highlight(tile, "attacker"))]
          : [],
      )}
      {view.armies.flatMap(({ claiming = [] }) => claiming.map((tile) => highlight(tile, "claimed")))}
      {focus && <Zones piece={focus} {...{ view, rules, grid }} />}
      {[selected, target].map((tile) => tile && highlight(tile, "selected"))}
      {view.pieces
        .toSorted((a, b) => lifted(a) - lifted(b))
        .map((piece) => {
          const at = centerOf(grid, piece.tile);
          const slides = slide && last?.lands && last.to === piece.tile;
          return (
            <g
              key={slides ? `${piece.tile} ${frame?.ply}` : piece.tile}
              transform={carried?.tile === piece.tile ? `${translate(carried.at)} scale(1.2)` : translate(at)}
              data-piece={piece.tile}
            >
              <g
                class={slides ? "slide" : undefined}
                style={slides ? arrivingFrom(centerOf(grid, last.from), at) : undefined}
              >
                <ellipse class="footing" cy="34" rx="32" ry="8" />
                <Figure kind={kindOf(rules, piece.letter)} color={piece.color} />
                {view.armies.some(({ claiming }) => claiming?.includes(piece.tile)) && <Mark kind="claiming" />}
                {piece.waits && <ReloadCounter turns={piece.waits} />}
              </g>
            </g>
          );
        })}
      {focus && <Lines piece={focus} {...{ aim, grid }} />}
      {focus && <Marks piece={focus} {...{ view, rules, aim, grid }} />}
      {children}
    </>
  );
}

export function ReloadCounter({ turns }: { turns: number }) {
  return (
    <g class="counter" transform="translate(28 27)">
      <circle r="19" />
      <text>{turns}</text>
    </g>
  );
}

interface PictureProps {
  view: Omit<WarView, "tiles"> & { tiles: GroundedTile[] };
  rules: WarRulesView;
  focus?: string;
  aim?: string;
  flipped?: boolean;
  numbered?: boolean;
}

export function Picture({ focus, flipped = false, numbered = focus !== undefined, ...scene }: PictureProps) {
  const grid = { ...scene.view, flipped };
  return (
    <svg class="board-picture war" viewBox={viewBox(grid, MARGIN)} role="img" aria-label="A board of War">
      <Field {...scene} grid={grid} numbered={numbered} focus={pieceOn(scene.view, focus)} />
    </svg>
  );
}
