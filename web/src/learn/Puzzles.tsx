import { ArrowLeft, ArrowRight, Lightbulb, RotateCcw } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Explorer } from "../analysis/explorer";
import { blankRecord } from "../analysis/record";
import { type Node, numbered } from "../analysis/tree";
import { api } from "../api/client";
import type { Judgment, Ply, Ref } from "../api/wire";
import { TopBar } from "../app/TopBar";
import { shapeOfMove } from "../board/Shapes";
import { asSeat } from "../board/seats";
import { sound } from "../board/sounds";
import { gameUI } from "../games";
import { colorName } from "../games/contract";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { toast } from "../ui/toast";
import { counted, messageOf, sentence } from "../ui/words";
import { Exercise, type Feedback, Steps } from "./Exercise";

/** Sets each of a player's mistakes as a puzzle. */
export function Puzzles({ explorer, mistakes, onClose }: { explorer: Explorer; mistakes: Node[]; onClose(): void }) {
  const [current, setCurrent] = useState(0);
  const [solved, setSolved] = useState<number[]>([]);
  const { parent, judged } = mistakes[current] ?? {};
  function finish() {
    toast(`You solved ${new Set(solved).size} of ${counted(mistakes.length, "puzzle")}.`);
    onClose();
  }
  const last = current + 1 === mistakes.length;
  return (
    <>
      <TopBar title="Retry my mistakes">
        <Button look="quiet" icon={ArrowLeft} onClick={onClose}>
          Back to the review
        </Button>
      </TopBar>
      {parent && judged && (
        <Puzzle
          key={current}
          title={`Puzzle ${current + 1} of ${mistakes.length}`}
          gameRef={explorer.refAt(parent)}
          mistake={judged}
          last={last}
          onSolved={() => setSolved([...solved, current])}
          onNext={last ? finish : () => setCurrent(current + 1)}
        >
          <Steps
            labels={mistakes.map(numbered)}
            current={current}
            isDone={(i) => solved.includes(i)}
            onPick={setCurrent}
          />
        </Puzzle>
      )}
    </>
  );
}

interface Props {
  title: string;
  gameRef: Ref;
  mistake: Ply;
  last: boolean;
  onSolved(): void;
  onNext(): void;
  children: ComponentChildren;
}

function Puzzle({ title, gameRef, mistake, last, onSolved, onNext, children }: Props) {
  const explorer = useMemo(() => new Explorer(blankRecord(gameRef), Infinity), []);
  const [posed] = useState(explorer.current.value);
  const [feedback, setFeedback] = useState<Feedback>();
  const [judging, setJudging] = useState(false);
  const [open] = useState(new AbortController());
  useEffect(() => () => open.abort(), []);
  const shown = explorer.shown.value;
  if (!shown) return <Failure error={explorer.failure.value} />;
  const moved = explorer.current.value !== posed;

  /** Asks the server only about a move that the review has not already graded. */
  async function judge(node: Node): Promise<Judgment> {
    if (node.move === mistake.best) return { ...mistake, solves: true };
    return node.move === mistake.move ? { ...mistake, solves: false } : api.judge(explorer.refAt(node), open.signal);
  }

  async function attempt(typed: string) {
    const node = await explorer.play(typed);
    if (!node) return;
    setJudging(true);
    setFeedback({ tone: "plain", text: "Let me see…" });
    try {
      const { solves: right, theme, why, whyLine = [] } = await judge(node);
      sound(right ? "right" : "wrong");
      if (right) onSolved();
      else explorer.replay(node, whyLine.slice(1));
      const praise =
        mistake.best === node.move
          ? "Yes, that is the best move."
          : `Yes, that works too. The review chose ${mistake.best}.`;
      // A reason without a lesson only names the better move, which would give it away.
      const blame = theme === "other" ? "No: there is something better." : `No: that ${why}.`;
      const repeated = node.move === mistake.move ? " It is the move of the game." : "";
      setFeedback(right ? { tone: "right", text: praise } : { tone: "wrong", text: blame + repeated });
    } catch (error) {
      setFeedback({ tone: "wrong", text: sentence(messageOf(error)) });
    }
    setJudging(false);
  }

  function again() {
    setFeedback(undefined);
    explorer.go(posed);
  }

  function reveal() {
    const better = `Better is ${mistake.best}${mistake.better ? `, which ${mistake.better}` : ""}.`;
    setFeedback({ tone: "plain", text: `${better} The game's ${mistake.move} ${mistake.why}.` });
    explorer.replay(posed, [mistake.best]);
  }

  const right = feedback?.tone === "right";
  const revealed = feedback?.tone === "plain" && !judging;
  const buttons = (
    <>
      {moved && !right && (
        <Button icon={RotateCcw} disabled={judging} onClick={again}>
          Try again
        </Button>
      )}
      {!right && !revealed && (
        <Button icon={Lightbulb} disabled={judging} onClick={reveal}>
          Solution
        </Button>
      )}
      <Button look={right ? "primary" : undefined} icon={ArrowRight} onClick={onNext}>
        {last ? "Finish" : right || revealed ? "Next" : "Skip"}
      </Button>
    </>
  );
  return (
    <Exercise
      {...{ explorer, shown, title, feedback, buttons }}
      text={`${mistake.move} was played here. Find a better move for ${colorName(mistake.color)}.`}
      seat={asSeat(mistake.seat)}
      shapes={moved ? [] : [shapeOfMove(gameUI(gameRef.game), mistake.move, "bad")]}
      locked={moved}
      onMove={attempt}
    >
      {children}
    </Exercise>
  );
}
