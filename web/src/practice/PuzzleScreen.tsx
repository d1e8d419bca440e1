import { ArrowRight } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameInfo, PracticeExercise } from "../api/wire";
import { linkTo, parameters } from "../app/router";
import { DeadEnd, TopBar } from "../app/TopBar";
import { Button, LinkButton } from "../ui/Button";
import { useLoad } from "../ui/useLoad";
import { LessonLink, PracticeTabs, puzzlesAddress } from "./links";
import { Solver } from "./Solver";

function titleOf({ kind, again }: PracticeExercise): string {
  if (kind === "mistake") return "From your own game";
  return again ? "Once more" : "Puzzle";
}

/** Sets one puzzle after another. What has come back is first. */
export function PuzzleScreen({ game }: { game: GameInfo }) {
  const { theme } = parameters.value;
  const [round, setRound] = useState(0);
  const key = JSON.stringify([theme, round]);
  const { value, ...failure } = useLoad(
    async (signal) => ({ key, exercise: await api.nextExercise(game.id, theme, signal) }),
    key,
  );
  const themeTitle = game.themes.find(({ id }) => id === theme)?.title;
  if (failure.error) {
    return (
      <DeadEnd title="There is no puzzle to show" {...failure}>
        <LinkButton to={`/course/${game.id}`}>Back to the course</LinkButton>
      </DeadEnd>
    );
  }
  const rules = game.ruleSets.find(({ id }) => id !== "standard" && id === value?.exercise.start.rules);
  return (
    <>
      <TopBar title={`${game.title} puzzles${themeTitle ? `: ${themeTitle}` : ""}`} />
      {value && (
        <Solver
          key={value.key}
          exercise={value.exercise}
          title={titleOf(value.exercise)}
          onward={({ themes = [] }) => (
            <>
              <Button look="primary" icon={ArrowRight} disabled={value.key !== key} onClick={() => setRound(round + 1)}>
                Next puzzle
              </Button>
              <LessonLink game={game} theme={themes[0]?.id} />
            </>
          )}
        >
          {rules && (
            <p class="note">
              {rules.name}: {rules.summary}
            </p>
          )}
          {themeTitle && (
            <p class="note">
              These puzzles are all on one theme.{" "}
              <a class="lesson-link" {...linkTo(puzzlesAddress(game))}>
                Mix all themes
              </a>
            </p>
          )}
          <PracticeTabs game={game} />
        </Solver>
      )}
    </>
  );
}
