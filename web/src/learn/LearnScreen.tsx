import { ArrowRight, Lightbulb, Play } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { blankRecord, Explorer } from "../analysis/explorer";
import { pathTo } from "../analysis/tree";
import type { GameInfo } from "../api/wire";
import { remembered } from "../app/settings";
import { TopBar } from "../app/TopBar";
import { shapeOfMove } from "../board/Shapes";
import { seatOf } from "../board/seats";
import { sound } from "../board/sounds";
import { gameUI } from "../games";
import type { Task } from "../games/contract";
import { startLevel } from "../home/plan";
import { Button } from "../ui/Button";
import { toastError } from "../ui/toast";
import { Exercise, type Feedback, pause, Steps, Unloaded } from "./Exercise";

const PAUSE_MS = 800;

const solved = remembered<Record<string, boolean>>("tutorial", {});

export function LearnScreen({ game }: { game: GameInfo }) {
  const tasks = gameUI(game.id).tutorial;
  const keyOf = (index: number) => `${game.id}: ${tasks[index]?.title}`;
  const isDone = (index: number) => solved.value[keyOf(index)] === true;
  const [current, setCurrent] = useState(() =>
    Math.max(
      tasks.findIndex((_, i) => !isDone(i)),
      0,
    ),
  );
  const task = tasks[current];
  const onSolved = () => {
    solved.value = { ...solved.value, [keyOf(current)]: true };
  };
  const onward =
    current + 1 < tasks.length ? (
      <Button look="primary" icon={ArrowRight} onClick={() => setCurrent(current + 1)}>
        Next
      </Button>
    ) : (
      <Button look="primary" icon={Play} onClick={() => startLevel(game, 1, "black").catch(toastError)}>
        Play level 1
      </Button>
    );
  return (
    <>
      <TopBar title={`Learn ${game.title}`} />
      {task && (
        <Lesson key={current} {...{ task, onward, onSolved }}>
          <Steps labels={tasks.map(({ title }) => title)} {...{ current, isDone }} onPick={setCurrent} />
        </Lesson>
      )}
    </>
  );
}

interface Props {
  task: Task;
  onward: ComponentChildren;
  onSolved(): void;
  children: ComponentChildren;
}

function Lesson({ task, onward, onSolved, children }: Props) {
  const explorer = useMemo(() => new Explorer(blankRecord(task.start), 0), []);
  const [feedback, setFeedback] = useState<Feedback>();
  const [busy, setBusy] = useState(false);
  const [revealed, setRevealed] = useState(false);
  const shown = explorer.shown.value;
  const first = explorer.root.preview?.frame;
  if (!shown || !first) return <Unloaded failure={explorer.failure.value} />;

  /** The remaining moves of a solution that starts with the moves played so far. */
  function restOfSolution(): string[] | undefined {
    const played = pathTo(explorer.current.value).map(({ move }) => move);
    const lines = task.solutions.map((solution) => solution.split(" "));
    return lines.find((line) => played.every((move, i) => line[i] === move))?.slice(played.length);
  }

  async function attempt(move: string) {
    if (!(await explorer.play(move))) return;
    const rest = restOfSolution();
    setRevealed(false);
    setFeedback(rest ? undefined : { tone: "wrong", text: `Not quite. ${task.afterMistake}` });
    setBusy(true);
    if (!rest) sound("wrong");
    if (rest?.length !== 0) await pause(PAUSE_MS);
    if (!rest) await explorer.step(-1);
    else if (rest[0]) await explorer.play(rest[0]);
    if (!rest || rest.length > 1) return setBusy(false);
    sound("right");
    setFeedback({ tone: "right", text: `Well done. ${task.lesson}` });
    onSolved();
  }

  const wanted = revealed ? restOfSolution()?.[0] : undefined;
  const reveal = () => {
    setRevealed(true);
    setFeedback({ tone: "plain", text: `Play ${restOfSolution()?.[0]}.` });
  };
  const buttons =
    feedback?.tone === "right" ? (
      onward
    ) : (
      <Button icon={Lightbulb} disabled={busy} onClick={reveal}>
        Show me
      </Button>
    );
  return (
    <Exercise
      {...{ explorer, shown, feedback, buttons }}
      title={task.title}
      text={task.text}
      seat={seatOf(first, first.turn)}
      shapes={wanted ? [shapeOfMove(gameUI(task.start.game), wanted, "good")] : []}
      locked={busy}
      onMove={attempt}
    >
      {children}
    </Exercise>
  );
}
