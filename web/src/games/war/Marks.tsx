import type { WarActionView, WarPieceView, WarRulesView, WarView } from "../../api/wire";
import { ratingColors } from "../../ui/rating";
import { centerOf, type Grid, translate } from "../grid";
import { backfires, kindOf, pieceOn, rangeGained } from "./model";

const FLAG = "M22-10v-37h5l23 11-23 11v15z";

// The marks differ in shape, so that they read without color. Those that go with a piece or another mark keep to a corner.
const SHAPES = {
  move: "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0z",
  attack: "M-47-47h27v9h-18v18h-9zM47-47v27h-9v-18h-18v-9zM47 47h-27v-9h18v-18h9zM-47 47v-27h9v18h18v9z",
  range: "M-4-19h8v15h15v8h-15v15h-8v-15h-15v-8h15z",
  shield: "M-42-42h84v84h-84z",
  raise: "M29-42l13 20h-26z",
  lower: "M29 42l13-20h-26z",
  warning: "M0-27l27 46h-54z",
  farther: "M3-17l16-30 10 17 6-9 13 22z",
  hidden: "M3-32q23-28 46 0q-23 28-46 0z",
  unspotted: "M-25 0q25-30 50 0q-25 30-50 0z",
  spotter: "M-49-32q23-28 46 0q-23 28-46 0z",
  claim: FLAG,
  claiming: FLAG,
};

export type MarkKind = keyof typeof SHAPES;

/** Strokes that are drawn over a shape. */
const DETAILS: Partial<Record<MarkKind, string>> = {
  warning: "M0-10v13m0 8v.1",
  farther: "M15-34l4 3 4-3",
  unspotted: "M-16 17L16-17",
  hidden: "M13-18L39-46",
  spotter: "M-26-32v.1",
};

export function Mark({ kind }: { kind: MarkKind }) {
  return (
    <g class={`mark ${kind}`}>
      <path d={SHAPES[kind]} />
      {DETAILS[kind] && <path class="detail" d={DETAILS[kind]} />}
    </g>
  );
}

type Marked = [tile: string, kind: MarkKind];

function marksFor(action: WarActionView): MarkKind[] {
  const { kind, claims } = action;
  const extra: MarkKind[] = backfires(action) ? ["warning"] : claims ? ["claim"] : [];
  if (kind === "move") return backfires(action) ? extra : ["move", ...extra];
  return [kind === "raise" || kind === "lower" ? kind : "attack", ...extra];
}

/** The attacks whose spotters are shown: the one that is aimed, or else all. */
export function spottedAttacks({ actions = [] }: WarPieceView, aim?: string): WarActionView[] {
  const spotted = actions.filter(({ spotter }) => spotter);
  return spotted.some(({ to }) => to === aim) ? spotted.filter(({ to }) => to === aim) : spotted;
}

interface Props {
  piece: WarPieceView;
  aim?: string;
  view: WarView;
  rules: WarRulesView;
}

export function marksOf({ piece, aim, view, rules }: Props): Marked[] {
  const actions = piece.actions ?? [];
  const mark = (tiles: string[] = [], kind: MarkKind) => tiles.map((tile): Marked => [tile, kind]);
  const idle = (tile: string) => !actions.some(({ to }) => to === tile);
  const covered = piece.covers?.filter((tile) => pieceOn(view, tile)?.color !== piece.color) ?? [];
  const gained = covered.filter((tile) => rangeGained(rules, piece, tile) > 0);
  // Where the aimed move would be stopped, a cross takes the place of the marks.
  const crossed = actions.find(({ to }) => to === aim)?.met;
  const spotters = new Set(spottedAttacks(piece, aim).flatMap(({ spotter }) => spotter ?? []));
  return [
    // The zone of a path's guard is drawn as one shape.
    ...mark(kindOf(rules, piece.letter).guardsPath ? [] : piece.shields, "shield"),
    ...mark(covered.filter(idle), "range"),
    ...(piece.unseen ?? []).filter(idle).map((tile): Marked => [tile, pieceOn(view, tile) ? "hidden" : "unspotted"]),
    ...actions
      .filter(({ to }) => to !== crossed)
      .flatMap((action) => marksFor(action).map((kind): Marked => [action.to, kind])),
    ...mark(gained, "farther"),
    ...mark([...spotters], "spotter"),
  ];
}

/** Marks every tile on which one piece can act. */
export function Marks({ grid, ...props }: Props & { grid: Grid }) {
  const unique = new Map(marksOf(props).map((marked) => [marked.join(), marked]));
  return (
    <g class="marks" data-reloading={props.piece.waits !== undefined}>
      {[...unique].map(([key, [tile, kind]]) => (
        <g key={key} transform={translate(centerOf(grid, tile))} data-marked={tile}>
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
