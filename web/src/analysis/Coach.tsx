import { type Shape, shapeOfMove } from "../board/Shapes";
import type { GameUI } from "../games/contract";
import { Button } from "../ui/Button";
import { percent } from "../ui/words";
import type { Study } from "./study";
import { type Node, numbered } from "./tree";
import { isMistake } from "./useReview";

const ARTICLES = { good: "a fine move", inaccuracy: "an inaccuracy", mistake: "a mistake", blunder: "a blunder" };

/** The better move and, if the reason rests on it, the reply that punishes the worse one. */
export function coachShapes(ui: GameUI, node: Node): Shape[] {
  if (!node.judged || !isMistake(node)) return [];
  const { best, move, whyLine = [] } = node.judged;
  const reply = whyLine[0] === move ? whyLine.slice(1, 2) : [];
  return [shapeOfMove(ui, best, "good"), ...reply.map((move) => shapeOfMove(ui, move, "bad"))];
}

/** Says what was wrong with a move, and plays that on the board. */
export function Coach({ study, mistake }: { study: Study; mistake: Node }) {
  const { judged, parent } = mistake;
  if (!judged || !parent) return null;
  const show = (moves: string[] = []) => study.replay(parent, moves, mistake);
  return (
    <div class="coach">
      <p>
        <b class={judged.verdict}>
          {numbered(mistake)} is {ARTICLES[judged.verdict]}
        </b>{" "}
        <span class="note">−{percent(judged.loss)}</span>
        <br />
        It {judged.why}.
      </p>
      <div class="row">
        <Button onClick={() => show(judged.whyLine)}>Show why</Button>
        <Button onClick={() => show(judged.bestLine)}>Better: {judged.best}</Button>
        {study.current.value !== mistake && <Button onClick={() => study.go(mistake)}>Back</Button>}
      </div>
    </div>
  );
}
