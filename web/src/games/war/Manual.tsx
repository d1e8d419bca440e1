import type { WarRulesView } from "../../api/wire";
import { Lesson } from "../Diagram";
import { Picture } from "./Field";
import { PieceCard } from "./PieceCard";

const LEVEL = "00000/00000/00000/00000/00000";
const refOf = (pieces: string, heights = LEVEL) => ({ game: "war", position: `${pieces} ${heights} b - 0` });

export function Manual({ rules }: { rules: WarRulesView }) {
  const { maxClimb, maxDrop, maxHeight, quietPlies, repetitions } = rules;
  return (
    <>
      <p class="lead">
        <b>Destroy the enemy Commander.</b> Black begins, and on each turn one piece acts. There is no check: a
        Commander left under attack can simply be taken.
      </p>
      <div class="lessons">
        <Lesson
          title="Terrain"
          Picture={Picture}
          gameRef={refOf("4C/5/2t2/5/c4", "00210/00110/02000/03000/00000")}
          focus="c3"
        >
          Each step may climb at most {maxClimb} and drop at most {maxDrop}. Dark rocks mark an edge that is too steep.
          Any piece blocks the way; only flyers pass over heights and friends.
        </Lesson>
        <Lesson
          title="Shells and missiles"
          Picture={Picture}
          gameRef={refOf("4C/1T3/5/1i3/ca3", "00000/01000/03300/00000/00000")}
          focus="b1"
        >
          These ignore heights and whatever stands between. Artillery stays put, and then sits out a turn to reload. A
          Missile is used up.
        </Lesson>
        <Lesson title="Interception" Picture={Picture} gameRef={refOf("4C/2TD1/5/5/c1b2")} focus="c1">
          An Air Defense stops a shell, Missile or Bomber aimed at its own tile or a neighbor, even a Bomber that only
          lands there. It is destroyed, and so is the Missile or Bomber. The target survives.
        </Lesson>
        <Lesson
          title="Digging"
          Picture={Picture}
          gameRef={refOf("4C/5/2e2/5/c4", "01100/02310/01100/00000/00000")}
          focus="c3"
        >
          Instead of moving, the Excavator raises or lowers an empty neighboring tile by 1, between 0 and {maxHeight}.
          Build a ramp for your army, or a wall against theirs.
        </Lesson>
      </div>
      <h3>The pieces</h3>
      <div class="piece-cards">
        {rules.kinds.map((kind) => (
          <PieceCard key={kind.letter} kind={kind} color="black" />
        ))}
      </div>
      <h3>How a game ends</h3>
      <ul>
        <li>You lose if your Commander is destroyed, or if you have no legal move.</li>
        {rules.bareCommanderLoses && <li>You also lose if only your Commander is left.</li>}
        <li>It is a draw if only the two Commanders are left, or if both players agree.</li>
        {repetitions > 0 && <li>It is a draw when the same position stands {repetitions} times.</li>}
        {quietPlies > 0 && (
          <li>It is a draw after {quietPlies} moves, counting both sides, in which no piece is destroyed.</li>
        )}
        <li>The score adds up what your attacks have destroyed. It does not decide the game.</li>
      </ul>
    </>
  );
}
