import { api } from "../../api/client";
import type { Ref, WarDiagramView, WarKindView, WarLessonView, WarRulesView } from "../../api/wire";
import { Failure } from "../../ui/Failure";
import { useLoad } from "../../ui/useLoad";
import { LessonSection } from "../Diagram";
import { Picture } from "./Field";
import { PieceCard } from "./PieceCard";

const canClaim = (rules: WarRulesView) => rules.kinds.some(({ claims, spare }) => claims && !spare);

/** The ways in which a game can end under these rules. */
export function endings(rules: WarRulesView, onScreen = true): string[] {
  const { royal, repetitions, quietPlies, materialTiebreak } = rules;
  const ends = materialTiebreak ? "The tiebreak decides" : "It is a draw";
  return [
    `You lose if your ${royal} is destroyed, or if you have no legal move.`,
    canClaim(rules) && "You win if a piece of yours that can claim stands on an objective when your turn begins.",
    rules.bareCommanderLoses && `You lose if only your ${royal} is left.`,
    rules.unarmedLoses &&
      `You lose if you have no piece left that can attack, your ${royal} aside. If neither side has one, it is a draw.`,
    `It is a draw if each side has only its ${royal} left, or if both players agree.`,
    repetitions > 0 && `${ends} when the same position stands ${repetitions} times.`,
    quietPlies > 0 && `${ends} after ${quietPlies} moves, counting both sides, in which no piece is destroyed.`,
    materialTiebreak &&
      `The tiebreak goes to the side with more material: the total value of its pieces, the ${royal} aside. ` +
        "If the totals are equal, it is a draw." +
        (onScreen ? " A ▲ beside a player's material marks who would win it now." : ""),
    !materialTiebreak && onScreen && "The score adds up what your attacks have destroyed. It does not decide the game.",
  ].flatMap((ending) => ending || []);
}

function LessonDiagram({ diagram: { ground, ...shown }, rules }: { diagram: WarDiagramView; rules: WarRulesView }) {
  return (
    <div class="diagram">
      <Picture {...shown} rules={{ ...rules, ground }} />
    </div>
  );
}

function Cards({ title, kinds }: { title: string; kinds: WarKindView[] }) {
  if (kinds.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <div class="piece-cards">
        {kinds.map((kind) => (
          <PieceCard key={kind.letter} kind={kind} color="black" />
        ))}
      </div>
    </>
  );
}

export function Manual({ rules, gameRef }: { rules: WarRulesView; gameRef: Ref }) {
  // The server works out each diagram under these very rules, so that a picture can never disagree with them.
  const lessons = useLoad((signal) => api.lessons<WarLessonView>(gameRef, signal), gameRef);
  return (
    <>
      <Failure {...lessons} />
      <RulesInFull rules={rules} lessons={lessons.value ?? []} onScreen />
      <Cards title="Pieces that neither army starts with" kinds={rules.kinds.filter(({ spare }) => spare)} />
    </>
  );
}

interface Props {
  rules: WarRulesView;
  lessons: WarLessonView[];
  onScreen: boolean;
}

export function RulesInFull({ rules, lessons, onScreen }: Props) {
  return (
    <>
      <p class="lead">
        <b>
          Destroy the enemy {rules.royal}
          {canClaim(rules) && ", or hold an objective"}.
        </b>{" "}
        Black begins, and on each turn one piece acts. There is no check: if you leave your {rules.royal} under attack,
        it can simply be taken.
      </p>
      <div class="lessons">
        {lessons.map(({ title, text, diagram }) => (
          <LessonSection key={title} title={title} diagram={diagram && <LessonDiagram {...{ diagram, rules }} />}>
            {text}
          </LessonSection>
        ))}
      </div>
      <Cards title="The pieces" kinds={rules.kinds.filter(({ spare }) => !spare)} />
      <h3>How a game ends</h3>
      <ul>
        {endings(rules, onScreen).map((ending) => (
          <li key={ending}>{ending}</li>
        ))}
      </ul>
    </>
  );
}
