import type { ComponentChildren } from "preact";
import type { Explorer } from "../analysis/explorer";
import { useExplorerBoard } from "../analysis/useExplorerBoard";
import type { Preview } from "../api/wire";
import { MoveInput, warningsOn } from "../board/MoveBar";
import type { Shape } from "../board/Shapes";
import { Stage } from "../board/Stage";
import type { Seat } from "../board/seats";
import { Failure } from "../ui/Failure";
import { YOU } from "../ui/words";
import "./learn.css";

export interface Feedback {
  tone: "right" | "wrong" | "plain";
  text: string;
}

interface Props {
  explorer: Explorer;
  shown: Preview;
  /** The learner's seat. */
  seat: Seat;
  title: string;
  /** What the whole lesson teaches. */
  idea?: string;
  text: string;
  feedback?: Feedback;
  shapes: Shape[];
  locked: boolean;
  onMove(move: string): void;
  buttons: ComponentChildren;
  children: ComponentChildren;
}

/** A board with one thing to do on it. */
export function Exercise({
  explorer,
  shown,
  seat,
  title,
  idea,
  text,
  feedback,
  shapes,
  locked,
  onMove,
  buttons,
  children,
}: Props) {
  const names: [string, string] = seat === 0 ? [YOU, "Your opponent"] : ["Your opponent", YOU];
  const { ui, board } = useExplorerBoard(explorer, shown, { names, home: seat, locked, onMove });
  return (
    <main class="play solo exercise" data-ply={shown.frame.ply} data-can-move={board.canMove}>
      <Stage {...{ ui, board, shapes }} />
      <div class="side-panel panel sheet">
        <div aria-live="polite">
          <h2>{title}</h2>
          <p>{text}</p>
        </div>
        <Failure error={explorer.failure.value} />
        {board.canMove && <ui.Prompt {...board} />}
        <div role="status">
          <p class="unseen">{shown.last?.text}</p>
          {feedback && <p class={`feedback ${feedback.tone}`}>{feedback.text}</p>}
        </div>
        <div class="row">{buttons}</div>
        {idea && <p class="idea">{idea}</p>}
        <footer>
          {children}
          <MoveInput onMove={board.onMove} warningOf={warningsOn(ui, board)} />
        </footer>
      </div>
    </main>
  );
}

interface StepsProps {
  labels: string[];
  current: number;
  isDone(index: number): boolean;
  onPick(index: number): void;
}

export function Steps({ labels, current, isDone, onPick }: StepsProps) {
  return (
    <ol class="steps">
      {labels.map((label, i) => (
        <li key={label}>
          <button type="button" aria-current={i === current} data-done={isDone(i)} onClick={() => onPick(i)}>
            {label}
            {isDone(i) && <span class="unseen">, done</span>}
          </button>
        </li>
      ))}
    </ol>
  );
}
