import type { ComponentChildren } from "preact";
import type { Color, WarRulesView, WarView } from "../../api/wire";
import { type BoardProps, colorIndex, colorName } from "../contract";
import { range } from "../grid";
import { ReloadCounter } from "./Field";
import { FigureIcon } from "./Figure";
import { Mark } from "./Marks";
import { inspected, kindOf, pieceOn, showHeights, type WarScene } from "./model";
import { PieceCard } from "./PieceCard";
import { Cliff, groundColor } from "./Terrain";
import "./panels.css";

// Players are warned this many plies before the game is drawn for lack of captures.
const QUIET_WARNING = 20;

const KEY: [meaning: string, mark: ComponentChildren][] = [
  ["Can move here", <Mark key="" kind="move" />],
  ["Can attack", <Mark key="" kind="attack" />],
  ["Could attack here", <Mark key="" kind="range" />],
  ["Can raise or lower", [<Mark key="+" kind="raise" />, <Mark key="-" kind="lower" />]],
  ["Would be intercepted", <Mark key="" kind="intercepted" />],
  [
    "Turns left to reload",
    <g key="" transform="scale(1.7) translate(-28 -27)">
      <ReloadCounter turns={1} />
    </g>,
  ],
  ["Too steep to cross", <Cliff key="" transform="scale(1.6 -1.6) translate(0 54)" />],
];

export function Aside({ view, rules }: WarScene) {
  const piece = pieceOn(view, inspected.value);
  return (
    <>
      <div class="panel inspector">
        {piece ? (
          <PieceCard kind={kindOf(rules, piece.letter)} color={piece.color}>
            {piece.waits && (
              <p class="prompt">
                Reloading: cannot fire for {piece.waits === 1 ? "one turn" : `${piece.waits} turns`}.
              </p>
            )}
            {piece.actions?.some(({ intercepted }) => intercepted) && (
              <p class="prompt">It would be intercepted on the tiles marked “!”.</p>
            )}
          </PieceCard>
        ) : (
          <p class="note">Point at any piece, yours or the enemy's, to see what it can do. Click or drag to move.</p>
        )}
      </div>
      <ul class="key panel" aria-label="Key to the board">
        {KEY.map(([meaning, mark]) => (
          <li key={meaning}>
            <svg class="war swatch" viewBox="-50 -50 100 100" aria-hidden="true">
              {mark}
            </svg>
            {meaning}
          </li>
        ))}
        <li class="ramp" aria-label="Colors of the heights">
          {range(rules.maxHeight + 1).map((height) => (
            <span key={height} style={{ background: groundColor(height, rules.maxHeight) }}>
              {height}
            </span>
          ))}
        </li>
        <li>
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
      </ul>
    </>
  );
}

export function Prompt({ frame, view, rules, canMove }: BoardProps<WarView, WarRulesView>) {
  const { royal, attackers } = view.armies[colorIndex(frame.turn)];
  const title = (tile: string) => kindOf(rules, pieceOn(view, tile)?.letter ?? "").title;
  const quietLeft = rules.quietPlies - view.quiet;
  if (attackers.length > 0) {
    return (
      <p class="prompt alarm" role="alert">
        {canMove ? "Your" : `${colorName(frame.turn)}'s`} {title(royal)} is under attack by{" "}
        {attackers.map((tile) => `the ${title(tile)} on ${tile}`).join(" and ")}!
      </p>
    );
  }
  const piece = pieceOn(view, inspected.value);
  if (rules.quietPlies === 0 || quietLeft > QUIET_WARNING) {
    const kind = piece && kindOf(rules, piece.letter);
    // This is for the layouts in which the piece's card is out of view.
    return (
      kind && (
        <p class="brief">
          <b>{kind.title}.</b> {kind.facts.join(" ")}
        </p>
      )
    );
  }
  return (
    <p class="prompt">A draw in {quietLeft === 1 ? "one move" : `${quietLeft} moves`}, unless a piece is destroyed.</p>
  );
}

export function Token({ view, rules, color }: WarScene & { color: Color }) {
  const { royal, lost } = view.armies[colorIndex(color)];
  return <FigureIcon kind={kindOf(rules, pieceOn(view, royal)?.letter ?? lost[0] ?? "")} color={color} />;
}

export function Standing({ view, rules, color }: WarScene & { color: Color }) {
  const { score, lost } = view.armies[colorIndex(color)];
  return (
    <>
      <p class="score" title="The value of the enemy pieces that this side's attacks have destroyed">
        <b>{score}</b> score
      </p>
      <p class="lost-pieces note">
        <span class="caption">{lost.length > 0 ? "Lost" : "No losses"}</span>
        {[...new Set(lost)].map((letter) => {
          const count = lost.filter((other) => other === letter).length;
          return (
            <span key={letter} title={kindOf(rules, letter).title}>
              <FigureIcon kind={kindOf(rules, letter)} color={color} />
              {count > 1 && count}
            </span>
          );
        })}
      </p>
    </>
  );
}
