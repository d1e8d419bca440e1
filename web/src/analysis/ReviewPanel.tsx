import { Microscope, Puzzle } from "lucide-preact";
import { useCurrentInView } from "../board/MoveBar";
import { SEATS, type Seat } from "../board/seats";
import { Button } from "../ui/Button";
import { percent, sentence, YOU } from "../ui/words";
import type { Explorer } from "./explorer";
import { Graph } from "./Graph";
import { lineFrom, type Node, numbered, signOf } from "./tree";
import { isMistake, type Reviewing } from "./useReview";
import "./review.css";

const COUNTS = [
  ["inaccuracies", "inaccuracy"],
  ["mistakes", "mistake"],
  ["blunders", "blunder"],
] as const;

interface Props {
  explorer: Explorer;
  reviewing: Reviewing;
  names: [string, string];
  near: Seat;
  onRetry(seat: Seat): void;
}

export function ReviewPanel({ explorer, reviewing, names, near, onRetry }: Props) {
  const { review, line, progress, error, start } = reviewing;
  const current = explorer.current.value;
  const list = useCurrentInView<HTMLUListElement>([current]);
  const outdated = explorer.treeVersion.value > 0 && lineFrom(explorer.root).at(-1) !== line.at(-1);
  const mistakes = line.filter(isMistake);
  const own = SEATS.filter((seat) => names[seat] === YOU);
  function show(node: Node) {
    explorer.go(node);
    // On a narrow screen the list is below the board, so bring the board back into view.
    scrollTo({ top: 0, behavior: "smooth" });
  }
  return (
    <section class="review panel" aria-label="Review">
      <h2>Review</h2>
      {progress !== undefined && <p class="note">Judging every move: {percent(progress)}</p>}
      {error && <p class="prompt alarm">{sentence(error)}</p>}
      {progress === undefined && !review && (
        <p class="note">The coach goes through the main line, and says why each mistake was one.</p>
      )}
      {progress === undefined && (!review || outdated) && (
        <Button look="primary" icon={Microscope} onClick={start}>
          {review ? "Review again" : "Review this game"}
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
          {(own.length === 1 ? own : SEATS)
            .filter((seat) => mistakes.some(({ judged }) => judged?.seat === seat))
            .map((seat) => (
              <Button key={seat} look="primary" icon={Puzzle} onClick={() => onRetry(seat)}>
                {own.length === 1 ? "Retry my mistakes" : `Retry as ${names[seat]}`}
              </Button>
            ))}
          {mistakes.length === 0 && <p class="note">The coach finds no mistake.</p>}
          <ul ref={list} class="mistakes">
            {mistakes.map((node) => (
              <li key={node.ply}>
                <button type="button" aria-current={node === current} onClick={() => show(node)}>
                  <b class={node.judged?.verdict}>
                    {numbered(node)}
                    {signOf(node)}
                  </b>{" "}
                  <bdi class="note">{names[node.judged?.seat ?? 0]}</bdi>
                  <span>{sentence(node.judged?.why ?? "")}.</span>
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
