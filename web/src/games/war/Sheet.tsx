import type { Color, WarLessonView, WarRulesView, WarView } from "../../api/wire";
import { Counters, CutOuts } from "../CutOuts";
import { colorName, type SheetProps } from "../contract";
import { range } from "../grid";
import { MARGIN, Picture } from "./Field";
import { Figure } from "./Figure";
import { keyEntries } from "./Key";
import { RulesInFull } from "./Manual";
import { kindOf } from "./model";
import { groundColor } from "./Terrain";

type Props = SheetProps<WarView, WarRulesView>;

const COLORS: Color[] = ["black", "white"];
const MARKERS_FOR_A_HEIGHT = 8;

function Marker({ label, fill }: { label: number; fill: string }) {
  return (
    <g class="paper-marker">
      <rect x="-50" y="-50" width="100" height="100" style={{ fill }} />
      <text>{label}</text>
    </g>
  );
}

function Markers({ view, rules }: Props) {
  const kinds = view.pieces.map(({ letter }) => kindOf(rules, letter));
  const heights = kinds.some(({ digs }) => digs) && rules.maxHeight > 0 ? range(rules.maxHeight + 1) : [];
  const guns = kinds.filter(({ waits }) => waits);
  return (
    <>
      <Counters
        title="Reloading. Put one on a piece that must reload. For that many of its side's turns, it may move but not fire."
        share={0.55}
        drawings={guns.map(({ waits = 0 }, i) => <Marker key={i} label={waits} fill="#ffb02e" />)}
      />
      <Counters
        title="Heights. Put one on a tile that has been dug. It overrules the tile's number, and the rocks at its edges."
        share={0.55}
        drawings={heights.flatMap((height) =>
          range(MARKERS_FOR_A_HEIGHT).map((i) => (
            <Marker key={i} label={height} fill={groundColor(height, rules.maxHeight)} />
          )),
        )}
      />
    </>
  );
}

export function Sheet({ view, rules, lessons }: Props) {
  const [black, white] = view.armies;
  const calm = { attackers: [], claiming: [] };
  const setup: WarView = {
    ...view,
    armies: [
      { ...black, ...calm },
      { ...white, ...calm },
    ],
  };
  const map = <Picture rules={rules} view={{ ...setup, pieces: [] }} numbered />;
  const army = (color: Color) =>
    view.pieces
      .filter((piece) => piece.color === color)
      .toSorted((a, b) => a.letter.localeCompare(b.letter))
      .map(({ tile, letter }) => <Figure key={tile} kind={kindOf(rules, letter)} color={color} />);
  return (
    <>
      <div class="maps">
        <figure>
          <figcaption>The setup</figcaption>
          <Picture rules={rules} view={setup} />
        </figure>
        <figure>
          <figcaption>The map, with each tile's height</figcaption>
          {map}
        </figure>
      </div>
      <ul class="key" aria-label="Key to the diagrams">
        {keyEntries({ view, rules }).map(([meaning, icon]) => (
          <li key={meaning}>
            {icon}
            {meaning}
          </li>
        ))}
      </ul>
      <RulesInFull rules={rules} lessons={(lessons ?? []) as WarLessonView[]} onScreen={false} />
      <CutOuts files={view.files} ranks={view.ranks} margin={MARGIN} board={map}>
        {COLORS.map((color) => (
          <Counters key={color} title={`${colorName(color)}'s pieces`} drawings={army(color)} />
        ))}
        <Markers {...{ view, rules }} />
      </CutOuts>
    </>
  );
}
