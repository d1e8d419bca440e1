import { ArrowRight, Check, Puzzle } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameInfo, PracticeLesson } from "../api/wire";
import { linkTo, parameters } from "../app/router";
import { DeadEnd, TopBar } from "../app/TopBar";
import { Steps } from "../learn/Exercise";
import { Button, LinkButton } from "../ui/Button";
import { useLoad } from "../ui/useLoad";
import { FEWEST_PUZZLES, lessonAddress, PracticeTabs, puzzlesAddress } from "./links";
import { Solver } from "./Solver";

const isDone = ({ tasks }: PracticeLesson) => tasks.every(({ again }) => again);

/** The list of lessons, or the one that the address names. */
export function CourseScreen({ game }: { game: GameInfo }) {
  const wanted = parameters.value.lesson;
  const { value: lessons, ...failure } = useLoad((signal) => api.course(game.id, signal), wanted);
  if (failure.error) return <DeadEnd title="The course cannot be shown" {...failure} />;
  const index = lessons?.findIndex(({ theme }) => theme.id === wanted) ?? -1;
  const lesson = lessons?.[index];
  if (lesson) return <Lesson key={wanted} {...{ game, lesson }} next={lessons?.[index + 1]} />;
  return (
    <>
      <TopBar title={`${game.title} course`} />
      {lessons && <Contents {...{ game, lessons }} />}
    </>
  );
}

function Contents({ game, lessons }: { game: GameInfo; lessons: PracticeLesson[] }) {
  const next = lessons.find((lesson) => !isDone(lesson));
  return (
    <main class="practice">
      <header>
        <h1>Get better at {game.title}</h1>
        <PracticeTabs game={game} />
      </header>
      <p class="note">
        You have done {lessons.filter(isDone).length} of {lessons.length} lessons. They assume that you know{" "}
        <a class="lesson-link" {...linkTo(`/learn/${game.id}`)}>
          the rules
        </a>
        .
      </p>
      <ol class="lessons">
        {lessons.map((lesson, i) => (
          <li key={lesson.theme.id}>
            <a
              class="panel"
              data-done={isDone(lesson)}
              data-next={lesson === next}
              {...linkTo(lessonAddress(game, lesson.theme.id))}
            >
              <span class="number">{isDone(lesson) ? <Check size={18} aria-label="Done" /> : i + 1}</span>
              <b>{lesson.theme.title}</b>
              <span class="note">{lesson.text.split(/(?<=\.)\s/)[0]}</span>
            </a>
          </li>
        ))}
      </ol>
    </main>
  );
}

function Lesson({ game, lesson, next }: { game: GameInfo; lesson: PracticeLesson; next?: PracticeLesson }) {
  const { theme, tasks } = lesson;
  const [solved, setSolved] = useState(tasks.map(({ again }) => again));
  const [current, setCurrent] = useState(Math.max(solved.indexOf(false), 0));
  const task = tasks[current];
  const onward = () =>
    current + 1 < tasks.length ? (
      <Button look="primary" icon={ArrowRight} onClick={() => setCurrent(current + 1)}>
        Next
      </Button>
    ) : (
      <>
        {lesson.puzzles >= FEWEST_PUZZLES && (
          <LinkButton look="primary" icon={Puzzle} to={puzzlesAddress(game, theme.id)}>
            Practice it
          </LinkButton>
        )}
        <LinkButton icon={ArrowRight} to={next ? lessonAddress(game, next.theme.id) : `/course/${game.id}`}>
          {next ? "Next lesson" : "All lessons"}
        </LinkButton>
      </>
    );
  return (
    <>
      <TopBar title={`${game.title} course: ${theme.title}`} />
      {task && (
        <Solver
          key={task.id}
          exercise={task}
          title={theme.title}
          idea={lesson.text}
          onDone={() => setSolved(solved.with(current, true))}
          onward={onward}
        >
          <Steps
            labels={tasks.map((_, i) => `Task ${i + 1}`)}
            current={current}
            isDone={(i) => solved[i] === true}
            onPick={setCurrent}
          />
          <PracticeTabs game={game} />
        </Solver>
      )}
    </>
  );
}
