import type { WarActionView, WarPieceView, WarView } from "../../api/wire";
import { ratingColors } from "../../ui/rating";
import { centerOf, type Grid, translate } from "../grid";
import { pieceOn } from "./model";

export type MarkKind = "move" | "attack" | "range" | "shield" | "raise" | "lower" | "intercepted";

// The marks differ in shape, so that they read without color.
const SHAPES: Record<MarkKind, string> = {
  move: "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0z",
  attack: "M-47-47h27v9h-18v18h-9zM47-47v27h-9v-18h-18v-9zM47 47h-27v-9h18v-18h9zM-47 47v-27h9v18h18v9z",
  range: "M-4-19h8v15h15v8h-15v15h-8v-15h-15v-8h15z",
  shield: "M-42-42h84v84h-84z",
  raise: "M29-42l13 20h-26z",
  lower: "M29 42l13-20h-26z",
  intercepted: "M0-27l27 46h-54z",
};

export function Mark({ kind }: { kind: MarkKind }) {
  return (
    <g class={`mark ${kind}`}>
      <path d={SHAPES[kind]} />
      {kind === "intercepted" && <path class="bang" d="M0-10v13m0 8v.1" />}
    </g>
  );
}

function marksFor({ kind, intercepted }: WarActionView): MarkKind[] {
  if (kind === "raise" || kind === "lower") return [kind];
  if (kind === "move") return [intercepted ? "intercepted" : "move"];
  return intercepted ? ["attack", "intercepted"] : ["attack"];
}

function marksOf(piece: WarPieceView, view: WarView): [tile: string, kind: MarkKind][] {
  const actions = piece.actions ?? [];
  const idle = (tile: string) => !actions.some(({ to }) => to === tile) && pieceOn(view, tile)?.color !== piece.color;
  return [
    ...(piece.shields ?? []).map((tile): [string, MarkKind] => [tile, "shield"]),
    ...(piece.covers ?? []).filter(idle).map((tile): [string, MarkKind] => [tile, "range"]),
    ...actions.flatMap((action) => marksFor(action).map((kind): [string, MarkKind] => [action.to, kind])),
  ];
}

/** Marks every tile on which one piece can act. */
export function Marks({ piece, view, grid }: { piece: WarPieceView; view: WarView; grid: Grid }) {
  return (
    <g class="marks" data-reloading={piece.waits !== undefined}>
      {marksOf(piece, view).map(([tile, kind]) => (
        <g key={tile + kind} transform={translate(centerOf(grid, tile))} data-marked={tile}>
          <Mark kind={kind} />
        </g>
      ))}
    </g>
  );
}

interface RatingsProps {
  pieces: WarPieceView[];
  focus?: WarPieceView;
  ratings: ReadonlyMap<string, number>;
  grid: Grid;
}

const DIG_ARROWS: Partial<Record<WarActionView["kind"], string>> = {
  raise: "M27 23l11 19h-22z",
  lower: "M27 42l11-19h-22z",
};

/**
 * Each piece's best rating or, for the piece in focus, the best rating on each tile that it can act on.
 * An arrow says that the rating is that of a dig, and not of a move.
 */
export function RatingBadges({ pieces, focus, ratings, grid }: RatingsProps) {
  const best = new Map<string, { percent: number; kind: WarActionView["kind"] }>();
  for (const { move, from, to, kind } of (focus ? [focus] : pieces).flatMap((piece) => piece.actions ?? [])) {
    const tile = focus ? to : from;
    const percent = ratings.get(move);
    if (percent !== undefined && percent > (best.get(tile)?.percent ?? -1)) best.set(tile, { percent, kind });
  }
  return (
    <g class="ratings">
      {[...best].map(([tile, { percent, kind }]) => {
        const { fill, ink } = ratingColors(percent);
        const arrow = DIG_ARROWS[kind];
        return (
          <g key={tile} transform={translate(centerOf(grid, tile))} data-rated={tile} data-action={kind}>
            <rect x="-48" y="17" width={arrow ? 92 : 64} height="31" rx="9" style={{ fill }} />
            <text x="-16" y="33" fill={ink}>
              {percent}%
            </text>
            {arrow && <path d={arrow} fill={ink} />}
          </g>
        );
      })}
    </g>
  );
}
