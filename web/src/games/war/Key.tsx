import type { ComponentChildren } from "preact";
import type { WarGround, WarKindView } from "../../api/wire";
import { range } from "../grid";
import { ReloadCounter } from "./Field";
import { GroundSwatch } from "./Ground";
import { Zone } from "./Lines";
import { Mark, type MarkKind } from "./Marks";
import { showHeights, type WarScene } from "./model";
import { Cliff, groundColor } from "./Terrain";

type Board = Omit<WarScene, "frame">;

// A key with more entries than this is set in two columns, to leave room for the card above it.
const LONG_KEY = 7;

const swatch = (drawing: ComponentChildren) => (
  <svg class="war swatch" viewBox="-50 -50 100 100" aria-hidden="true">
    {drawing}
  </svg>
);

const marks = (...kinds: MarkKind[]) => swatch(kinds.map((kind) => <Mark key={kind} kind={kind} />));

/** A drawing from a corner of a tile, moved to the middle and enlarged. */
const centered = (x: number, y: number, drawing: ComponentChildren) =>
  swatch(<g transform={`scale(1.7) translate(${-x} ${-y})`}>{drawing}</g>);

/** The entries of the key: only those that these rules and these armies can put on the board. */
export function keyEntries({ view, rules }: Board): [meaning: string, icon: ComponentChildren][] {
  const inPlay = rules.kinds.filter((kind) => !kind.spare || view.pieces.some(({ letter }) => letter === kind.letter));
  const some = (has: (kind: WarKindView) => unknown) => inPlay.some(has);
  const lies = (ground: WarGround) => Object.values(rules.ground ?? {}).includes(ground);
  const intercepts = some((kind) => kind.shields) && some((kind) => kind.interceptable);
  const guardsPath = intercepts && some((kind) => kind.guardsPath);
  const sight = some((kind) => kind.needsSight);
  const entries: [applies: boolean, meaning: string, icon: ComponentChildren][] = [
    [lies("water"), "Water: only for flyers", <GroundSwatch key="" ground="water" />],
    [lies("mud"), "Mud: slow to leave", <GroundSwatch key="" ground="mud" />],
    [
      lies("objective"),
      some((kind) => kind.claims) ? "Objective: hold it to win" : "Objective",
      <GroundSwatch key="" ground="objective" />,
    ],
    [true, "Can move here", marks("move")],
    [true, "Can attack", marks("attack")],
    [true, "Could attack here", marks("range")],
    [some((kind) => kind.levelRange), "Range from height", centered(25, -31, <Mark kind="farther" />)],
    [sight, "Spots the target", centered(-26, -32, <Mark kind="spotter" />)],
    [sight, "No spotter sees this", centered(0, 0, <Mark kind="unspotted" />)],
    [some((kind) => kind.digs) && rules.maxHeight > 0, "Can raise or lower", marks("raise", "lower")],
    [intercepts, "Would be intercepted", marks("warning")],
    [guardsPath, "Guarded, even in passing", swatch(<Zone centers={[{ x: 0, y: 0 }]} closed />)],
    [some((kind) => kind.reloads), "Turns left to reload", centered(28, 27, <ReloadCounter turns={1} />)],
    [
      Math.min(rules.maxClimb, rules.maxDrop) < rules.maxHeight,
      "Too steep to cross",
      swatch(<Cliff transform="scale(1.6 -1.6) translate(0 54)" />),
    ],
  ];
  return entries.filter(([applies]) => applies).map(([, meaning, icon]) => [meaning, icon]);
}

export function Key({ view, rules }: Board) {
  const entries = keyEntries({ view, rules });
  return (
    <ul class="key panel" data-long={entries.length > LONG_KEY} aria-label="Key to the board">
      {entries.map(([meaning, icon]) => (
        <li key={meaning}>
          {icon}
          {meaning}
        </li>
      ))}
      {rules.maxHeight > 0 && <Heights maxHeight={rules.maxHeight} />}
    </ul>
  );
}

function Heights({ maxHeight }: { maxHeight: number }) {
  return (
    <>
      <li class="ramp" aria-label="Colors of the heights">
        {range(maxHeight + 1).map((height) => (
          <span key={height} style={{ background: groundColor(height, maxHeight) }}>
            {height}
          </span>
        ))}
      </li>
      <li class="numbers">
        <label>
          <input
            type="checkbox"
            checked={showHeights.value}
            onChange={(event) => {
              showHeights.value = event.currentTarget.checked;
            }}
          />{" "}
          Show height numbers
        </label>
      </li>
    </>
  );
}
