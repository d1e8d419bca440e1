import type { Color, WarRulesView, WarView } from "../../api/wire";
import { type BoardProps, colorIndex } from "../contract";
import { FigureIcon } from "./Figure";
import { Key } from "./Key";
import { inspected, kindOf, pieceOn, type WarScene } from "./model";
import { PieceCard } from "./PieceCard";
import { alarms, notesOn, notices, tiebreakNow } from "./words";
import "./panels.css";

export function Aside(scene: WarScene) {
  const { view, rules } = scene;
  const piece = pieceOn(view, inspected.value);
  return (
    <>
      <div class="panel inspector">
        {piece ? (
          <PieceCard kind={kindOf(rules, piece.letter)} color={piece.color}>
            {notesOn(scene, piece).map((note) => (
              <p key={note} class="prompt">
                {note}
              </p>
            ))}
          </PieceCard>
        ) : (
          <p class="note">Point at any piece, yours or the enemy's, to see what it can do. Click or drag to move.</p>
        )}
      </div>
      <Key {...{ view, rules }} />
    </>
  );
}

export function Prompt(board: BoardProps<WarView, WarRulesView>) {
  const { frame, view, rules, canMove } = board;
  const urgent = alarms(board, frame.turn, canMove);
  if (urgent.length > 0) {
    return (
      <p class="prompt alarm" role="alert">
        {urgent.join(" ")}
      </p>
    );
  }
  const timely = notices(board, frame.turn);
  if (timely.length > 0) {
    return (
      <p class="prompt" role="status">
        {timely.join(" ")}
      </p>
    );
  }
  const piece = pieceOn(view, inspected.value);
  if (!piece) return null;
  const { title, facts } = kindOf(rules, piece.letter);
  const notes = notesOn(board, piece);
  // This is for the layouts in which the piece's card is out of view. It has room for the notes or for the facts.
  return (
    <p class="brief">
      <b>{title}.</b> {(notes.length > 0 ? notes : facts).join(" ")}
    </p>
  );
}

export function Token({ view, rules, color }: WarScene & { color: Color }) {
  const { royal, lost } = view.armies[colorIndex(color)];
  return <FigureIcon kind={kindOf(rules, pieceOn(view, royal)?.letter ?? lost[0] ?? "")} color={color} />;
}

export function Standing({ view, rules, color }: WarScene & { color: Color }) {
  const { score, lost, material = 0 } = view.armies[colorIndex(color)];
  return (
    <>
      {rules.materialTiebreak ? (
        <p class="score" data-leads={view.leader === color} title={tiebreakNow(view)}>
          <b>{material}</b> material
          {view.leader === color && <span class="unseen">, which would win the tiebreak</span>}
        </p>
      ) : (
        <p class="score" title="The value of the enemy pieces that this side's attacks have destroyed">
          <b>{score}</b> score
        </p>
      )}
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
