import { Eye, Lightbulb, RotateCcw } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { PracticeAnswer, PracticeExercise, PracticeRatingChange } from "../api/wire";
import { type Shape, shapeOfMove, shapesOfMarks } from "../board/Shapes";
import { seatOf } from "../board/seats";
import { gameUI } from "../games";
import { colorName } from "../games/contract";
import { Exercise, type Feedback } from "../learn/Exercise";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { Attempt, type Stage } from "./attempt";

function feedbackOf(stage: Stage, rating?: PracticeRatingChange): Feedback | undefined {
  if (stage.name === "judging") return { tone: "plain", text: "Let me see…" };
  if (stage.name === "solving") return stage.text ? { tone: "plain", text: stage.text } : undefined;
  const change = rating ? ` Your puzzle rating went from ${rating.before} to ${rating.after}.` : "";
  return stage.name === "done"
    ? { tone: "right", text: stage.answer.text + change }
    : { tone: "wrong", text: stage.answer.text };
}

function shapesOf({ explorer, stage: { value: stage }, posed }: Attempt, exercise: PracticeExercise): Shape[] {
  const ui = gameUI(exercise.start.game);
  const node = explorer.current.value;
  if (stage.name === "wrong") return node === stage.node ? shapesOfMarks(stage.answer.marks) : [];
  if (stage.name !== "solving") return [];
  const revealed = stage.revealed ? [shapeOfMove(ui, stage.revealed, "good")] : [];
  if (node !== posed) return revealed;
  const played = exercise.played ? [shapeOfMove(ui, exercise.played, "bad")] : [];
  return [...shapesOfMarks(exercise.marks), ...played, ...revealed];
}

interface Props {
  exercise: PracticeExercise;
  title: string;
  idea?: string;
  onDone?(): void;
  /** The way on, once the exercise is done. */
  onward(answer: PracticeAnswer): ComponentChildren;
  children: ComponentChildren;
}

/** An exercise that the server judges. */
export function Solver({ exercise, title, idea, onDone, onward, children }: Props) {
  const attempt = useMemo(() => new Attempt(exercise), []);
  const { explorer } = attempt;
  const stage = attempt.stage.value;
  useEffect(() => {
    if (stage.name === "done") onDone?.();
  }, [stage.name]);
  const shown = explorer.shown.value;
  const first = attempt.posed.preview?.frame;
  if (!shown || !first) return <Failure error={explorer.failure.value} />;

  const buttons =
    stage.name === "done" ? (
      onward(stage.answer)
    ) : (
      <>
        {stage.name === "wrong" && (
          <Button look="primary" icon={RotateCcw} onClick={() => attempt.again()}>
            Try again
          </Button>
        )}
        {stage.name === "wrong" && stage.answer.moves && (
          <Button icon={Eye} onClick={() => attempt.showWhy()}>
            Show why
          </Button>
        )}
        <Button icon={Lightbulb} disabled={stage.name === "judging"} onClick={() => attempt.reveal()}>
          Solution
        </Button>
      </>
    );
  return (
    <Exercise
      {...{ explorer, shown, title, idea, buttons }}
      text={`You are ${colorName(first.turn)}. ${exercise.text}`}
      seat={seatOf(first, first.turn)}
      feedback={feedbackOf(stage, attempt.rating.value)}
      shapes={shapesOf(attempt, exercise)}
      locked={stage.name !== "solving"}
      onMove={(move) => attempt.play(move)}
    >
      {children}
    </Exercise>
  );
}
