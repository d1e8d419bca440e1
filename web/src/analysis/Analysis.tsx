import { BookOpen, Pencil, PencilRuler, RefreshCw, Save, Share2, Swords } from "lucide-preact";
import { useState } from "preact/hooks";
import type { GameInfo, Outcome, Preview } from "../api/wire";
import { TopBar } from "../app/TopBar";
import { warningsOn } from "../board/MoveBar";
import { PlayerBar } from "../board/PlayerBar";
import { Stage } from "../board/Stage";
import { otherSeat, type Seat, seatOf } from "../board/seats";
import { colorName } from "../games/contract";
import { ManualDialog } from "../games/ManualDialog";
import { NewGameDialog } from "../home/NewGameDialog";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { whose } from "../ui/words";
import { Coach, coachShapes, ReviewShortcuts } from "./Coach";
import type { Draft } from "./draft";
import { ChancesBar, chancesIn, EngineLines, engineOn, engineShapes, fromOtherSide } from "./EngineLines";
import { MoveTree } from "./MoveTree";
import { ReviewPanel } from "./ReviewPanel";
import { ownSeat } from "./record";
import { isMistake, summaryOf } from "./review";
import { DraftNotice, NameDialog, saveDraft } from "./Saving";
import { ShareAnalysis } from "./ShareAnalysis";
import { SurveySwitch, useSurvey } from "./Survey";
import { useEngine } from "./useEngine";
import { useExplorerBoard } from "./useExplorerBoard";
import type { Reviewing } from "./useReview";

function outcomeWords({ result, reason }: Outcome): string {
  if (result === "none") return "";
  return `${result === "draw" ? "A draw" : `${colorName(result)} wins`}${reason ? `: ${reason}` : ""}.`;
}

interface Props {
  game: GameInfo;
  shown: Preview;
  reviewing: Reviewing;
  draft: Draft;
  onDiscard(): void;
  onSetUp(): void;
  onRetry(seat: Seat): void;
}

export function Analysis({ game, shown, reviewing, draft, onDiscard, onSetUp, onRetry }: Props) {
  const { explorer } = draft;
  const stored = draft.stored.value;
  const { rules, frame } = shown;
  const { record } = explorer;
  const { review, line, progress } = reviewing;
  const node = explorer.current.value;
  const [dialog, setDialog] = useState<"manual" | "share" | "play" | "save">();
  const [turned, setTurned] = useState(false);
  const close = () => setDialog(undefined);

  const nameOf = (seat: Seat) =>
    record.players[seat] || (review ? colorName(review.sides[seat].color) : `Player ${seat + 1}`);
  const names: [string, string] = [nameOf(0), nameOf(1)];
  const home = ownSeat(record) ?? 0;
  const { ui, near, board } = useExplorerBoard(explorer, shown, {
    names,
    home,
    turned,
    onMove: (move) => explorer.play(move),
  });
  const over = shown.outcome.result !== "none";
  const { search, error } = useEngine(
    explorer,
    engineOn.value && board.canMove && progress === undefined ? node : undefined,
  );
  const nearSearch = search && (seatOf(frame, frame.turn) === near ? search : fromOtherSide(search));
  const surveyed = useSurvey(explorer, board.canMove ? node : undefined);
  const reviewed = line[node.ply] === node ? review?.chances[node.ply] : undefined;
  const mistake = isMistake(node) ? node : node.explains;
  const atEnd = node.ply === record.moves.length && explorer.gameLine().at(-1) === node;
  const ending = outcomeWords(over || !atEnd ? shown.outcome : explorer.toRecord().outcome);
  const gameRef = { ...record.start, position: frame.position };

  const saving = { draft, reviewed: review !== undefined };
  // Only a game that is stored already has a name, and a place to be saved in.
  const replaces = stored.kind === "imported";

  const bar = (seat: Seat, place: "near" | "far") => (
    <PlayerBar
      {...{ rules, frame, seat, place, over }}
      player={{ name: record.players[seat] }}
      note={review && summaryOf(review.sides[seat])}
    />
  );
  return (
    <>
      <TopBar title={`${stored.name || "Analysis"} · ${rules.title} · ${rules.name}`}>
        {replaces && (
          <Button look="quiet" icon={Pencil} onClick={() => setDialog("save")}>
            Rename
          </Button>
        )}
        <Button look="quiet" icon={BookOpen} onClick={() => setDialog("manual")}>
          Rules
        </Button>
      </TopBar>
      <main class="play analysis" data-ply={frame.ply} data-can-move={board.canMove}>
        {bar(otherSeat(near), "far")}
        <Stage
          {...{ ui, board }}
          shapes={mistake ? coachShapes(ui, node) : [...surveyed, ...engineShapes(ui, nearSearch)]}
        >
          {(engineOn.value || review) && (
            <ChancesBar chances={chancesIn(shown, search) ?? reviewed} colors={frame.colors} near={near} />
          )}
        </Stage>
        {bar(near, "near")}
        <div class="side-panel panel">
          <div class="remarks">
            <p class={mistake ? "unseen" : "note"} role="status">
              {shown.last ? `${shown.last.text}. ` : ""}
              {ending ? <b>{ending}</b> : `${colorName(frame.turn)} to move.`}
            </p>
            <Failure error={explorer.failure.value} />
            <div aria-live="polite">{mistake && <Coach {...{ game, explorer, reviewing, mistake }} />}</div>
            {!mistake && !over && <ui.Prompt {...board} />}
            {!mistake && <ReviewShortcuts {...{ explorer, reviewing, onRetry }} />}
          </div>
          <EngineLines
            search={nearSearch}
            ply={frame.ply}
            turn={frame.turn}
            whose={whose(record.players[near] || colorName(frame.colors[near]))}
            placeholder={over ? "The game is over." : progress === undefined ? error : "Waiting for the review…"}
            onMove={board.onMove}
          />
          <SurveySwitch {...ui.survey} />
          <MoveTree {...{ explorer, review }} warningOf={warningsOn(ui, board)} />
          <section class="controls" aria-label="Controls">
            <DraftNotice {...{ draft, onDiscard }} />
            <div class="tools">
              <Button look="tool" icon={RefreshCw} onClick={() => setTurned(!turned)}>
                Flip
              </Button>
              <Button look="tool" icon={PencilRuler} onClick={onSetUp}>
                Set up
              </Button>
              <Button look="tool" icon={Swords} disabled={!board.canMove} onClick={() => setDialog("play")}>
                Play on
              </Button>
              <Button look="tool" icon={Share2} onClick={() => setDialog("share")}>
                Share
              </Button>
              <Button
                look="tool"
                icon={Save}
                disabled={replaces && !draft.unsaved.value}
                onClick={() => (replaces ? saveDraft(saving) : setDialog("save"))}
              >
                Save
              </Button>
            </div>
          </section>
        </div>
        <aside aria-label="Coach">
          <ReviewPanel {...{ draft, reviewing, names, near, onRetry }} />
          {!review && <ui.Aside {...board} />}
        </aside>
      </main>
      {dialog === "manual" && <ManualDialog rules={rules} gameRef={record.start} onClose={close} />}
      {dialog === "play" && <NewGameDialog game={game} origin={{ gameRef, frame }} onClose={close} />}
      {dialog === "share" && <ShareAnalysis {...{ draft, gameRef }} reviewed={line} onClose={close} />}
      {dialog === "save" && <NameDialog {...saving} onClose={close} />}
    </>
  );
}
