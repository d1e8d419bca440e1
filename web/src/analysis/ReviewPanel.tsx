import { Microscope, Puzzle } from "lucide-preact";
import { useCurrentInView } from "../board/MoveBar";
import { SEATS, type Seat } from "../board/seats";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { percent, sentence } from "../ui/words";
import type { Draft } from "./draft";
import { Graph } from "./Graph";
import { MistakeList } from "./MistakeList";
import { ownSeat } from "./record";
import { isMistake, isNewMistake } from "./review";
import type { Node } from "./tree";
import type { Reviewing } from "./useReview";
import "./review.css";

const COUNTS = [
  ["inaccuracies", "inaccuracy"],
  ["mistakes", "mistake"],
  ["blunders", "blunder"],
] as const;

interface Props {
  draft: Draft;
  reviewing: Reviewing;
  names: [string, string];
  near: Seat;
  onRetry(seat: Seat): void;
}

export function ReviewPanel({ draft, reviewing, names, near, onRetry }: Props) {
  const { explorer } = draft;
  const { review, line, progress, error, outdated, start } = reviewing;
  const current = explorer.current.value;
  const list = useCurrentInView<HTMLDivElement>([current]);
  const stored = draft.stored.value;
  const ofOtherMoves =
    stored.id !== undefined &&
    line
      .slice(1)
      .map(({ move }) => move)
      .join() !== stored.moves.map(({ move }) => move).join();
  const mistakes = line.filter(isMistake);
  const moments = mistakes.filter(({ ply }) => review?.moments.includes(ply));
  const others = mistakes.filter((node) => isNewMistake(node) && !moments.includes(node));
  const own = ownSeat(explorer.record);
  function show(node: Node) {
    explorer.go(node);
    // On a narrow screen the list is below the board, so bring the board back into view.
    scrollTo({ top: 0, behavior: "smooth" });
  }
  return (
    <section class="review panel" aria-label="Review">
      <h2>Review</h2>
      {progress !== undefined && <p class="note">Judging every move: {percent(progress)}</p>}
      <Failure error={error} />
      {review && ofOtherMoves && <p class="prompt">This review is of your unsaved main line.</p>}
      {progress === undefined && !review && (
        <p class="note">
          {outdated
            ? "The main line has changed since it was reviewed."
            : "The coach goes through the game, and says why each mistake was one."}
        </p>
      )}
      {progress === undefined && (!review || outdated) && (
        <Button look="primary" icon={Microscope} onClick={start}>
          {outdated ? "Review again" : "Review this game"}
        </Button>
      )}
      {review && (
        <>
          <Graph
            {...{ review, names, near }}
            ply={line[current.ply] === current ? current.ply : undefined}
            onPick={(ply) => explorer.go(line[ply] ?? current)}
          />
          <table>
            <thead>
              <tr>
                <td />
                {SEATS.map((seat) => (
                  <th key={seat} scope="col" title={names[seat]}>
                    {names[seat]}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              <tr class="accuracy">
                <th scope="row">Accuracy</th>
                {review.sides.map(({ color, accuracy }) => (
                  <td key={color}>{accuracy === undefined ? "–" : percent(accuracy)}</td>
                ))}
              </tr>
              {COUNTS.map(([count, verdict]) => (
                <tr key={count} class={verdict}>
                  <th scope="row">{sentence(count)}</th>
                  {review.sides.map((side) => (
                    <td key={side.color}>{side[count]}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          {(own === undefined ? SEATS : [own])
            .filter((seat) => mistakes.some(({ judged }) => judged?.seat === seat))
            .map((seat) => (
              <Button key={seat} look="primary" icon={Puzzle} onClick={() => onRetry(seat)}>
                {own === undefined ? `Retry as ${names[seat]}` : "Retry my mistakes"}
              </Button>
            ))}
          {mistakes.length === 0 && <p class="note">The coach finds no mistake.</p>}
          <div ref={list} class="mistakes">
            <MistakeList title="What decided the game" nodes={moments} {...{ line, names, current }} onPick={show} />
            <MistakeList title="Other weak moves" nodes={others} {...{ line, names, current }} onPick={show} />
          </div>
        </>
      )}
    </section>
  );
}
