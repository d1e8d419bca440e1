import { useEffect, useMemo, useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameInfo, GameRecord, Ref } from "../api/wire";
import { navigate, parameters } from "../app/router";
import { DeadEnd, TopBar } from "../app/TopBar";
import { analysisAddress } from "../board/ShareDialog";
import type { Seat } from "../board/seats";
import { Puzzles } from "../learn/Puzzles";
import { useLoad } from "../ui/useLoad";
import { sentence } from "../ui/words";
import { Analysis } from "./Analysis";
import { draftOf } from "./draft";
import { blankRecord, Explorer } from "./explorer";
import { SetUp } from "./SetUp";
import { useDraft } from "./useDraft";
import { isMistake, useReview } from "./useReview";
import "./analysis.css";

/** The board that a link names. */
export function AnalysisBoard({ game }: { game: GameInfo }) {
  const { rules, ruleText, position, moves } = parameters.value;
  const record = useMemo(() => blankRecord({ game: game.id, rules, ruleText, position, moves: moves?.split(",") }), []);
  return <Modes {...{ game, record }} ply={position || moves ? record.moves.length : Infinity} />;
}

export function StoredGame({ id, games }: { id: string; games: GameInfo[] }) {
  const { value: record, error } = useLoad(() => api.record(id), id);
  const game = games.find((game) => game.id === record?.start.game);
  if (error) return <DeadEnd title="This game cannot be shown" text={sentence(error)} />;
  return record && game ? (
    <Modes {...{ game, record }} ply={Math.max(Number(parameters.value.ply) || 0, 0)} />
  ) : (
    <TopBar />
  );
}

function Modes({ game, record, ply }: { game: GameInfo; record: GameRecord; ply: number }) {
  const explorer = useMemo(() => new Explorer(draftOf(record), ply), []);
  const reviewing = useReview(explorer, "review" in parameters.value);
  const draft = useDraft(record, explorer, reviewing.review !== undefined);
  const [mode, setMode] = useState<"set up" | Seat>();
  useEffect(() => {
    scrollTo(0, 0);
  }, [mode]);
  const back = () => setMode(undefined);
  const shown = explorer.shown.value;
  if (!shown) {
    return explorer.failure.value ? (
      <DeadEnd title="This position cannot be shown" text={sentence(explorer.failure.value)} />
    ) : (
      <TopBar />
    );
  }
  function open(gameRef: Ref) {
    back();
    // If the new address equals the old one, this screen stays, and must still show the start.
    explorer.go(explorer.root);
    navigate(analysisAddress(gameRef));
  }
  if (mode === "set up") return <SetUp {...{ game, shown }} start={record.start} onClose={back} onDone={open} />;
  if (mode !== undefined) {
    const mistakes = reviewing.line.filter((node) => isMistake(node) && node.judged?.seat === mode);
    return <Puzzles {...{ explorer, mistakes }} onClose={back} />;
  }
  return (
    <Analysis {...{ game, explorer, shown, reviewing, draft }} onSetUp={() => setMode("set up")} onRetry={setMode} />
  );
}
