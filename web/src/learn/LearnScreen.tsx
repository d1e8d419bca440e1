import { ArrowRight, GraduationCap, Lightbulb, Play } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Explorer } from "../analysis/explorer";
import { blankRecord } from "../analysis/record";
import { pathTo } from "../analysis/tree";
import type { GameInfo } from "../api/wire";
import { linkTo, parameters } from "../app/router";
import { remembered } from "../app/settings";
import { TopBar } from "../app/TopBar";
import { shapeOfMove } from "../board/Shapes";
import { seatOf } from "../board/seats";
import { sound } from "../board/sounds";
import { gameUI } from "../games";
import type { Task } from "../games/contract";
import { startFirstGame } from "../home/plan";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { pause } from "../ui/pause";
import { sentence } from "../ui/words";
import { Exercise, type Feedback, Steps } from "./Exercise";
import { type TaughtRuleSet, TutorialLink, taughtRuleSets } from "./TutorialLink";

const PAUSE_MS = 800;

const solved = remembered<Record<string, boolean>>("tutorial", {});

/** A game's tutorial or, if the address names a rule set that has one, the tutorial of what differs there. */
export function LearnScreen({ game }: { game: GameInfo }) {
  const ruleSet = taughtRuleSets(game).find(({ id }) => id === parameters.value.rules);
  return <Tutorial key={ruleSet?.id} {...{ game, ruleSet }} />;
}

function Tutorial({ game, ruleSet }: { game: GameInfo; ruleSet?: TaughtRuleSet }) {
  const tasks = ruleSet?.tasks ?? gameUI(game.id).tutorial;
  const keyOf = (index: number) => `${ruleSet ? `${game.id} ${ruleSet.id}` : game.id}: ${tasks[index]?.title}`;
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
      <Button look="primary" icon={Play} onClick={() => startFirstGame(game, ruleSet?.id)}>
        Play level 1
      </Button>
    );
  return (
    <>
      <TopBar title={`Learn ${game.title}${ruleSet ? `: ${ruleSet.name}` : ""}`} />
      {task && (
        <Lesson key={current} {...{ task, onward, onSolved }}>
          <Steps labels={tasks.map(({ title }) => title)} {...{ current, isDone }} onPick={setCurrent} />
          <p class="note">
            {ruleSet ? (
              <a class="tutorial-link" {...linkTo(`/learn/${game.id}`)}>
                New to {game.title}? Learn the basics first
              </a>
            ) : (
              <>
                <a class="tutorial-link" {...linkTo(`/course/${game.id}`)}>
                  <GraduationCap aria-hidden="true" size={18} />
                  Know the rules? Take the course
                </a>
                {taughtRuleSets(game).map(({ id }) => (
                  <TutorialLink key={id} game={game} rules={id} />
                ))}
              </>
            )}
          </p>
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
  if (!shown || !first) return <Failure error={explorer.failure.value} />;

  /** The remaining moves of a solution that starts with the moves played so far. */
  function restOfSolution(): string[] | undefined {
    const played = pathTo(explorer.current.value).map(({ move }) => move);
    const lines = task.solutions.map((solution) => solution.split(" "));
    return lines.find((line) => played.every((move, i) => line[i] === move))?.slice(played.length);
  }

  async function attempt(move: string) {
    const before = explorer.current.value;
    if (!(await explorer.play(move))) return;
    const rest = restOfSolution();
    setRevealed(false);
    setFeedback(rest ? undefined : { tone: "wrong", text: `Not quite. ${task.afterMistake}` });
    setBusy(true);
    if (!rest) sound("wrong");
    if (rest?.length !== 0) await pause(PAUSE_MS);
    const answered = rest !== undefined && (rest[0] === undefined || (await explorer.follow(rest[0])));
    if (rest && !answered) setFeedback({ tone: "plain", text: sentence(`${explorer.failure.value}. Try again.`) });
    if (!answered) await explorer.go(before);
    if (!answered || rest.length > 1) return setBusy(false);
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
