import { Puzzle, SkipForward } from "lucide-preact";
import type { GameInfo } from "../api/wire";
import { type Shape, shapeOfMove, shapesOfMarks } from "../board/Shapes";
import type { Seat } from "../board/seats";
import type { GameUI } from "../games/contract";
import { LessonLink } from "../practice/links";
import { Button, IconButton } from "../ui/Button";
import { percent } from "../ui/words";
import type { Explorer } from "./explorer";
import { ownSeat } from "./record";
import { isMistake, isNewMistake, mistakesOf } from "./review";
import { type Node, numbered, signOf } from "./tree";
import type { Reviewing } from "./useReview";

const ARTICLES = { good: "a fine move", inaccuracy: "an inaccuracy", mistake: "a mistake", blunder: "a blunder" };

/** What the reason speaks of, the better move and, if the reason names it, the reply that punishes the worse one. */
export function coachShapes(ui: GameUI, node: Node): Shape[] {
  if (!node.judged || !isMistake(node)) return [];
  const { best, why, marks, whyLine = [] } = node.judged;
  const reply = whyLine.slice(1, 2).filter((reply) => reply !== best && why.split(/[ ,:]/).includes(reply));
  return [...shapesOfMarks(marks), ...reply.map((move) => shapeOfMove(ui, move, "bad")), shapeOfMove(ui, best, "good")];
}

interface Props {
  explorer: Explorer;
  reviewing: Reviewing;
}

/** The mistake after a ply, or else the first one. */
function nextMistake({ line }: Reviewing, ply: number): Node | undefined {
  return line.slice(ply + 1).find(isNewMistake) ?? line.find(isNewMistake);
}

/** Says what was wrong with a move, and plays that on the board. */
export function Coach({ game, explorer, reviewing, mistake }: Props & { game: GameInfo; mistake: Node }) {
  const { judged, parent } = mistake;
  if (!judged || !parent) return null;
  const show = (moves: string[] = []) => {
    // This is not awaited, so that the buttons can be pressed again while the line plays.
    explorer.replay(parent, moves, mistake);
  };
  return (
    <div class="coach">
      <p>
        <b class={judged.verdict}>
          {numbered(mistake)} is {ARTICLES[judged.verdict]}
        </b>{" "}
        <span class="note">
          {percent(judged.chances + judged.loss)} to {percent(judged.chances)}
        </span>
        <br />
        It {judged.why}.{judged.better && ` Instead, ${judged.best} ${judged.better}.`}{" "}
        <LessonLink game={game} theme={judged.theme} />
      </p>
      <div class="row">
        {explorer.current.value === mistake ? (
          <Button onClick={() => show(judged.whyLine)}>Show why</Button>
        ) : (
          <Button onClick={() => explorer.go(mistake)}>Back</Button>
        )}
        <Button onClick={() => show(judged.bestLine)}>Better: {judged.best}</Button>
        <IconButton
          icon={SkipForward}
          label="Next mistake"
          repeats
          onClick={() => explorer.go(nextMistake(reviewing, mistake.ply) ?? mistake)}
        />
      </div>
    </div>
  );
}

/** A review's progress, or its main moments and buttons. They stay beside the board even where the full review does not. */
export function ReviewShortcuts({ explorer, reviewing, onRetry }: Props & { onRetry(seat: Seat): void }) {
  const { review, progress, line } = reviewing;
  if (progress !== undefined) {
    const moves = Math.max(line.length - 1, 1);
    return (
      <label class="note">
        Reviewing move {Math.min(Math.floor(progress * moves) + 1, moves)} of {moves}
        <progress value={progress} />
      </label>
    );
  }
  const next = nextMistake(reviewing, explorer.current.value.ply);
  if (!review || !next) return null;
  const own = ownSeat(explorer.record);
  const moments = review.moments.flatMap((ply) => line[ply] ?? []);
  return (
    <div class="review-shortcuts">
      <p class="moments-line">
        The game turned on{" "}
        {moments.map((node) => (
          <button key={node.ply} type="button" class={node.judged?.verdict} onClick={() => explorer.go(node)}>
            {numbered(node)}
            {signOf(node)}
          </button>
        ))}
      </p>
      <div class="row">
        <Button icon={SkipForward} onClick={() => explorer.go(next)}>
          Next mistake
        </Button>
        {own !== undefined && mistakesOf(line, own).length > 0 && (
          <Button icon={Puzzle} onClick={() => onRetry(own)}>
            Retry mine
          </Button>
        )}
      </div>
    </div>
  );
}
