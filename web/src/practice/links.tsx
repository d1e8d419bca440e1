import { GraduationCap, Puzzle, TrendingUp } from "lucide-preact";
import type { GameInfo } from "../api/wire";
import { linkTo, path } from "../app/router";
import "./practice.css";

/** A theme with fewer puzzles is not offered for practice, since the same ones would come again and again. */
export const FEWEST_PUZZLES = 3;

export const lessonAddress = (game: GameInfo, theme: string) => `/course/${game.id}?lesson=${theme}`;

export const puzzlesAddress = (game: GameInfo, theme?: string) =>
  `/puzzles/${game.id}${theme ? `?theme=${theme}` : ""}`;

/** A link to the lesson of a theme, if it has one. */
export function LessonLink({ game, theme }: { game: GameInfo; theme?: string }) {
  const known = game.themes.find(({ id }) => id === theme);
  if (!known) return null;
  return (
    <a class="lesson-link" {...linkTo(lessonAddress(game, known.id))}>
      Lesson: {known.title}
    </a>
  );
}

const PARTS = [
  { screen: "course", label: "Course", Icon: GraduationCap },
  { screen: "puzzles", label: "Puzzles", Icon: Puzzle },
  { screen: "progress", label: "Progress", Icon: TrendingUp },
];

export function PracticeTabs({ game }: { game: GameInfo }) {
  return (
    <nav class="practice-tabs" aria-label="Practice">
      {PARTS.map(({ screen, label, Icon }) => {
        const address = `/${screen}/${game.id}`;
        return (
          <a key={screen} aria-current={path.value === address ? "page" : undefined} {...linkTo(address)}>
            <Icon aria-hidden="true" size={18} />
            {label}
          </a>
        );
      })}
    </nav>
  );
}
