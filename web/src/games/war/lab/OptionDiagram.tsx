import { Trophy } from "lucide-preact";
import { useId } from "preact/hooks";
import { CELL, cellName, range } from "../../grid";
import { Figure, type Look } from "../Figure";
import type { GroundedTile } from "../Ground";
import { groundColor, Shades, Terrain } from "../Terrain";
import type { Sketch, Spot } from "./options";

const GRID = { files: 5, ranks: 2, flipped: false };
const HIGHEST = 4;

// In a view from the side, the lowest ground is at this depth, and each level is a step higher.
const GROUND_LINE = 182;
const STEP = 30;

const BLAST = "m0-42 10 24 24-11-10 23 20 14-25 5 2 27L0 23l-21 17 2-27-25-5 20-14-10-23 24 11z";

const nameOf = ([column, row]: Spot) => cellName(column, GRID.ranks - 1 - row);

function FromAbove({ peak, objective }: Sketch) {
  const names = range(GRID.files).flatMap((file) => range(GRID.ranks).map((rank) => cellName(file, rank)));
  const tiles = names.map((name): GroundedTile => {
    if (peak && name === nameOf(peak)) return { name, height: HIGHEST, cliffs: names };
    return { name, height: 1, ground: objective && name === nameOf(objective) ? "objective" : undefined };
  });
  return (
    <>
      <Shades />
      <Terrain tiles={tiles} maxHeight={HIGHEST} grid={GRID} numbered={false} />
    </>
  );
}

function FromTheSide({ profile }: { profile: number[] }) {
  return (
    <>
      <rect class="sky" width={GRID.files * CELL} height={GRID.ranks * CELL} />
      {profile.flatMap((height, column) =>
        range(height + 1).map((level) => (
          <rect
            key={`${column} ${level}`}
            class="level"
            x={column * CELL}
            y={GROUND_LINE - level * STEP}
            width={CELL}
            height={STEP}
            fill={groundColor(level, HIGHEST)}
          />
        )),
      )}
    </>
  );
}

/** Draws a sketch. It only illustrates the words beside it, so a screen reader skips it. */
export function OptionDiagram({ sketch, piece }: { sketch: Sketch; piece?: Look }) {
  const { profile, zone, lines = [], landing, blasts = [], trophy } = sketch;
  const id = useId();
  function at([column, row]: Spot) {
    const y = profile ? GROUND_LINE - (profile[column] ?? 0) * STEP - 34 : (row + 0.5) * CELL;
    return `translate(${(column + 0.5) * CELL} ${y})`;
  }
  return (
    <svg class="option-diagram war" viewBox={`0 0 ${GRID.files * CELL} ${GRID.ranks * CELL}`} aria-hidden="true">
      {["move", "attack"].map((kind) => (
        <marker key={kind} id={id + kind} class={kind} refX="1" orient="auto" overflow="visible">
          <path d="M0-1.6 2.6 0 0 1.6z" />
        </marker>
      ))}
      {profile ? <FromTheSide profile={profile} /> : <FromAbove {...sketch} />}
      {zone && <rect class="zone" x={zone[0] * CELL} y="3" width={(zone[1] - zone[0] + 1) * CELL - 3} height="194" />}
      {(["white", "black"] as const).flatMap((color) =>
        sketch[color]?.map(([name, ...spot]) => (
          <g key={String(spot)} transform={at(spot)}>
            <Figure kind={name === "this" && piece ? piece : { name, letter: "" }} color={color} />
          </g>
        )),
      )}
      {lines.map(([kind, d]) => (
        <path
          key={d}
          class={`line ${kind}`}
          d={d}
          marker-end={kind === "move" || kind === "attack" ? `url(#${id + kind})` : undefined}
        />
      ))}
      {landing && <circle class="landing" r="17" transform={at(landing)} />}
      {blasts.map((spot) => (
        <path key={String(spot)} class="burst" d={BLAST} transform={at(spot)} />
      ))}
      {trophy && (
        <g transform={at(trophy)}>
          <Trophy x="-40" y="-40" size={80} fill="#ffd83d" color="#2a1c05" strokeWidth={1.6} />
        </g>
      )}
    </svg>
  );
}
