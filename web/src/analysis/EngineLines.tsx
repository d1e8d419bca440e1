import { useRef } from "preact/hooks";
import type { Color, Line, Preview, SearchResult } from "../api/wire";
import { remembered } from "../app/settings";
import { type Shape, shapeOfMove } from "../board/Shapes";
import { otherSeat, type Seat, seatOf } from "../board/seats";
import { colorName, type GameUI } from "../games/contract";
import { range } from "../games/grid";
import { compact, mateIn, percent, sentence } from "../ui/words";
import { numbered } from "./tree";

export const engineOn = remembered("analysis.engine", true);

const LINES = 3;

const scoreText = ({ mate, chances }: Line) => (mate ? sentence(mateIn(mate)) : percent(chances));

function numberedLine(moves: string[], ply: number): string {
  return moves
    .map((move, i) => (i === 0 || (ply + i) % 2 === 0 ? numbered({ ply: ply + i + 1, move }) : move))
    .join(" ");
}

/** Restates a search result for the player who is not to move, so that the figures keep one point of view. */
export function fromOtherSide(search: SearchResult): SearchResult {
  return {
    ...search,
    lines: search.lines.map((line) => ({ ...line, chances: 1 - line.chances, mate: line.mate && -line.mate })),
  };
}

export function engineShapes(ui: GameUI, search: SearchResult | undefined): Shape[] {
  const shapes = search?.lines.map(({ moves: [move = ""] }, i) =>
    shapeOfMove(ui, move, i === 0 ? "best" : "other", ui.cellsOf(move).length === 1 ? String(i + 1) : undefined),
  );
  return shapes?.reverse() ?? [];
}

interface Props {
  search?: SearchResult;
  ply: number;
  turn: Color;
  /** Names the side for which the chances are. */
  whose: string;
  /** What to show while there are no lines. */
  placeholder?: string;
  onMove(move: string): void;
}

export function EngineLines({ search, ply, turn, whose, placeholder, onMove }: Props) {
  return (
    <section class="engine" aria-label="Engine">
      <header>
        <label>
          <input
            type="checkbox"
            checked={engineOn.value}
            onChange={(event) => {
              engineOn.value = event.currentTarget.checked;
            }}
          />
          Engine
        </label>
        {search && (
          <span class="note" title={`${search.depth} plies deep, after ${compact(search.nodes)} positions`}>
            Best for {colorName(turn)} · {whose} chances
          </span>
        )}
      </header>
      {engineOn.value && !search && <p class="no-lines">{sentence(placeholder ?? "Thinking…")}</p>}
      {engineOn.value &&
        search &&
        range(LINES).map((i) => {
          const line = search.lines[i];
          return line ? (
            <button key={i} type="button" class="line" onClick={() => onMove(line.moves[0] ?? "")}>
              <b>{scoreText(line)}</b> {numberedLine(line.moves, ply)}
            </button>
          ) : (
            <p key={i} class="line" />
          );
        })}
    </section>
  );
}

/** The first seat's chances in a position. */
export function chancesIn(
  { frame, outcome: { result } }: Preview,
  search: SearchResult | undefined,
): number | undefined {
  if (result !== "none") return result === "draw" ? 0.5 : 1 - seatOf(frame, result);
  const chances = search?.lines[0]?.chances;
  return chances === undefined || seatOf(frame, frame.turn) === 0 ? chances : 1 - chances;
}

/**
 * The bar follows seats and not colors, so a swap changes its colors and not its length. While a position has no
 * chances yet, it keeps its last length.
 */
export function ChancesBar({ chances, colors, near }: { chances?: number; colors: [Color, Color]; near: Seat }) {
  const known = useRef(0.5);
  known.current = chances ?? known.current;
  const share = near === 0 ? known.current : 1 - known.current;
  const color = (seat: Seat) => `var(--${colors[seat]}-share)`;
  return (
    <div
      class="gauge"
      role="img"
      aria-label={`${colorName(colors[near])}'s winning chances: ${percent(share)}`}
      style={{ background: color(otherSeat(near)), "--share": percent(share) }}
    >
      <div style={{ background: color(near) }} />
    </div>
  );
}
