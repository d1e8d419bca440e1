import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { api } from "../api/client";
import { hasCode } from "../api/request";
import type { GameInfo, GameRecord, Ref } from "../api/wire";
import { addressWith, goBack, leaveInHistory, navigate, parameters, replaceAddress } from "../app/router";
import { DeadEnd, TopBar } from "../app/TopBar";
import { analysisAddress } from "../board/ShareDialog";
import { asSeat } from "../board/seats";
import { Puzzles } from "../learn/Puzzles";
import { useAwaitRematch } from "../play/RematchNotice";
import { LinkButton } from "../ui/Button";
import { useLoad } from "../ui/useLoad";
import { Analysis } from "./Analysis";
import { Draft } from "./draft";
import { blankRecord } from "./record";
import { mistakesOf } from "./review";
import { MissingGame } from "./Saving";
import { SetUp } from "./SetUp";
import { usePlace } from "./usePlace";
import { useReview } from "./useReview";
import "./analysis.css";

/** The board that a link names. */
export function AnalysisBoard({ game }: { game: GameInfo }) {
  const { rules, ruleText, position, moves } = parameters.value;
  const record = blankRecord({ game: game.id, rules, ruleText, position, moves: moves?.split(",") });
  const ply = position || moves ? record.moves.length : Infinity;
  return <Board key={JSON.stringify(record)} {...{ game, record, ply }} />;
}

const nullIfMissing = (error: unknown) => (hasCode(error, "not_found") ? null : Promise.reject(error));

export function StoredGame({ id, games }: { id: string; games: GameInfo[] }) {
  const { value: record, ...failure } = useLoad(() => api.record(id).catch(nullIfMissing), id);
  const game = games.find((game) => game.id === record?.start.game);
  useAwaitRematch(record?.hostSeat !== undefined && record.outcome.result !== "none" ? id : undefined);
  if (failure.error) return <DeadEnd title="This game cannot be shown" {...failure} />;
  if (record === null) return <MissingGame id={id} />;
  if (!record || !game) return <TopBar />;
  if (record.hostSeat !== undefined && record.outcome.result === "none") {
    return (
      <DeadEnd
        title="This game is still on"
        error="Your friend has no engine, so the analysis board waits for its end."
      >
        <LinkButton look="primary" to={`/game/${id}`}>
          Back to the game
        </LinkButton>
      </DeadEnd>
    );
  }
  return <Board {...{ game, record }} ply={Math.max(Number(parameters.value.ply) || 0, 0)} />;
}

interface Props {
  game: GameInfo;
  record: GameRecord;
  ply: number;
}

/** What the list of unsaved work calls a draft. */
function titleOf(game: GameInfo, { name, id, players }: GameRecord): string {
  const named = players.every(Boolean) ? players.join(" against ") : "A saved game";
  return `${game.title}: ${name || (id ? named : "Analysis board")}`;
}

function Board({ game, record, ply }: Props) {
  const [opening, setOpening] = useState({ record, ply, resume: true, count: 0 });
  const draft = useMemo(() => new Draft(opening.record, opening), [opening]);
  useLayoutEffect(() => {
    const address = addressWith({
      review: undefined,
      retry: undefined,
      setup: undefined,
      ply: undefined,
      new: undefined,
    });
    return draft.watch(() => ({ title: titleOf(game, draft.stored.peek()), address }));
  }, [draft]);

  usePlace(draft.explorer);
  const isNew = "new" in parameters.value;
  useLayoutEffect(() => {
    if (!isNew) return;
    draft.keep();
    replaceAddress(addressWith({ new: undefined }));
  }, [isNew]);

  function discard() {
    draft.discard();
    const { ply } = draft.explorer.current.value;
    setOpening({ record: draft.stored.value, ply, resume: false, count: opening.count + 1 });
  }
  return <Modes key={opening.count} {...{ game, draft }} onDiscard={discard} />;
}

/** The board, or the puzzles or the setting up that the address names. Back thus returns from them to the board. */
function Modes({ game, draft, onDiscard }: { game: GameInfo; draft: Draft; onDiscard(): void }) {
  const { explorer } = draft;
  const { review, retry, setup } = parameters.value;
  const reviewing = useReview(explorer, review !== undefined);
  useEffect(() => {
    scrollTo(0, 0);
  }, [retry, setup]);
  const shown = explorer.shown.value;
  const failure = explorer.failure.value;
  if (!shown) return failure ? <DeadEnd title="This position cannot be shown" error={failure} /> : <TopBar />;

  const back = () => goBack(addressWith({ retry: undefined, setup: undefined }));
  function open(gameRef: Ref) {
    // If the new position is the start of this board, the screen stays, and must show that start.
    explorer.go(explorer.root);
    leaveInHistory(undefined);
    replaceAddress(`${analysisAddress(gameRef)}&new`);
  }
  if (setup !== undefined) {
    return <SetUp {...{ game, shown }} start={explorer.record.start} onClose={back} onDone={open} />;
  }

  const seat = retry === undefined ? undefined : asSeat(Number(retry));
  const mistakes = mistakesOf(reviewing.line, seat);
  if (mistakes.length > 0) return <Puzzles {...{ explorer, mistakes }} onClose={back} />;
  return (
    <Analysis
      {...{ game, shown, reviewing, draft, onDiscard }}
      onSetUp={() => navigate(addressWith({ setup: "" }))}
      onRetry={(seat) => navigate(addressWith({ review: "", retry: String(seat) }))}
    />
  );
}
