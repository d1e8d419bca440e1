import { GraduationCap, Microscope, Puzzle } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameInfo, PracticeProgress, PracticeRating } from "../api/wire";
import { linkTo } from "../app/router";
import { DeadEnd, TopBar } from "../app/TopBar";
import { range } from "../games/grid";
import { Button, LinkButton } from "../ui/Button";
import { useLoad } from "../ui/useLoad";
import { counted } from "../ui/words";
import { FEWEST_PUZZLES, lessonAddress, PracticeTabs, puzzlesAddress } from "./links";
import { Trend } from "./Trend";

const PERCENT_LINES = range(6).map((i) => ({ value: 20 * i, label: `${20 * i}%` }));
const PUZZLE_LINES = range(17).map((i) => ({ value: 200 * i, label: String(200 * i) }));
const RECENT_GAMES = 10;

export function ProgressScreen({ game, games }: { game: GameInfo; games: GameInfo[] }) {
  const [changes, setChanges] = useState(0);
  const { value: progress, ...failure } = useLoad((signal) => api.progress(game.id, signal), changes);
  if (failure.error) return <DeadEnd title="Your progress cannot be shown" {...failure} />;
  return (
    <>
      <TopBar title={`${game.title} progress`} />
      {progress && (
        <main class="practice">
          <header>
            <h1>Your progress in {game.title}</h1>
            <PracticeTabs game={game} />
          </header>
          <div class="progress-panels">
            <Strength progress={progress} />
            <Weaknesses {...{ game, progress }} />
            <Accuracy progress={progress} onReviewed={() => setChanges((count) => count + 1)} />
            <Puzzles {...{ game, progress }} />
          </div>
          {games
            .filter((other) => other !== game)
            .map(({ id, title }) => (
              <a key={id} class="lesson-link" {...linkTo(`/progress/${id}`)}>
                Your progress in {title}
              </a>
            ))}
        </main>
      )}
    </>
  );
}

interface Props {
  game: GameInfo;
  progress: PracticeProgress;
}

function Figure({ rating }: { rating: PracticeRating }) {
  if (rating.results === 0) return null;
  return (
    <p class="big-figure">
      <b>{rating.now}</b> <span class="note">± {rating.margin}</span>
    </p>
  );
}

function Strength({ progress: { rating, levels } }: Pick<Props, "progress">) {
  const gaps = levels.map((level) => Math.abs(level - rating.now));
  const nearest = gaps.indexOf(Math.min(...gaps)) + 1;
  return (
    <section class="panel" aria-label="Rating">
      <h2>Rating</h2>
      <Figure rating={rating} />
      <p class="note">
        {rating.results === 0
          ? "Finish a game against a level to get a rating."
          : `From ${counted(rating.results, "game")} against the levels. That is nearest to level ${nearest}.`}
      </p>
      <Trend
        name="Rating"
        points={rating.points}
        lines={levels.map((value, i) => ({ value, label: `Level ${i + 1}` }))}
      />
    </section>
  );
}

function Accuracy({
  progress: { accuracy, unreviewed },
  onReviewed,
}: Pick<Props, "progress"> & { onReviewed(): void }) {
  const [open] = useState(new AbortController());
  useEffect(() => () => open.abort(), []);
  const recent = accuracy.slice(-RECENT_GAMES);
  const mean = Math.round(recent.reduce((sum, { value }) => sum + value, 0) / recent.length);
  async function reviewAll() {
    try {
      for (const id of unreviewed.toReversed()) {
        await api.countReview(id, open.signal);
        onReviewed();
      }
    } catch (error) {
      if (!open.signal.aborted) throw error;
    }
  }
  return (
    <section class="panel" aria-label="Accuracy">
      <h2>Accuracy</h2>
      {recent.length > 0 && (
        <p class="big-figure">
          <b>{mean}%</b>
        </p>
      )}
      <p class="note">
        {recent.length === 0
          ? "Each game that you finish and review adds its accuracy here."
          : `The mean over ${counted(recent.length, "reviewed game")}, up to the latest.`}
      </p>
      <Trend name="Accuracy" points={accuracy} lines={PERCENT_LINES} unit="%" />
      {unreviewed.length > 0 && (
        <Button icon={Microscope} onClick={reviewAll}>
          Review {counted(unreviewed.length, "recent game")}
        </Button>
      )}
    </section>
  );
}

function Weaknesses({ game, progress: { weaknesses } }: Props) {
  return (
    <section class="panel" aria-label="Your commonest mistakes">
      <h2>Your commonest mistakes</h2>
      <p class="note">
        {weaknesses.length === 0
          ? "Once a review has found mistakes of yours, their lessons are listed here."
          : "In your last reviewed games."}
      </p>
      <ul class="weaknesses">
        {weaknesses.slice(0, 5).map(({ theme, mistakes, puzzles }) => (
          <li key={theme.id}>
            <p>
              <b>{theme.title}</b> <span class="note">{counted(mistakes, "time")}</span>
            </p>
            <LinkButton icon={GraduationCap} to={lessonAddress(game, theme.id)}>
              Lesson
            </LinkButton>
            {puzzles >= FEWEST_PUZZLES && (
              <LinkButton icon={Puzzle} to={puzzlesAddress(game, theme.id)}>
                Puzzles
              </LinkButton>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Puzzles({ game, progress: { puzzleRating, solved, due, waiting } }: Props) {
  return (
    <section class="panel" aria-label="Puzzle rating">
      <h2>Puzzle rating</h2>
      <Figure rating={puzzleRating} />
      <p class="note">
        {puzzleRating.results === 0
          ? "Your first try at each puzzle counts."
          : `You solved ${solved} of ${counted(puzzleRating.results, "puzzle")} at the first try.`}
        {waiting > 0 && ` ${counted(waiting, "position")} that you got wrong will come back on a later day.`}
      </p>
      <Trend name="Puzzle rating" points={puzzleRating.points} lines={PUZZLE_LINES} />
      <LinkButton look="primary" icon={Puzzle} to={puzzlesAddress(game)}>
        {due > 0 ? `Repeat ${counted(due, "position")}` : "Solve puzzles"}
      </LinkButton>
    </section>
  );
}
