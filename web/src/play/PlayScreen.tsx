import { BookOpen, Plus } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Frame, GameInfo, Snapshot } from "../api/wire";
import { DeadEnd, TopBar } from "../app/TopBar";
import { gameUI } from "../games";
import { sceneOf } from "../games/Diagram";
import { ManualDialog } from "../games/ManualDialog";
import { NewGameDialog } from "../home/NewGameDialog";
import { Button } from "../ui/Button";
import { toastError } from "../ui/toast";
import { Considering } from "./Considering";
import { Controls, confirmGivingUp, DrawOffer } from "./Controls";
import { MoveList } from "./MoveList";
import { PlayerBar } from "./PlayerBar";
import { ResultDialog } from "./ResultDialog";
import { Status } from "./Status";
import { StrategyLegend, useStrategy } from "./Strategy";
import { Session } from "./session";
import { headline, isOver, loneSeat, otherSeat, resultTitle, seatOf } from "./words";
import "./play.css";

export function PlayScreen({ id, games }: { id: string; games: GameInfo[] }) {
  const session = useMemo(() => new Session(id), [id]);
  useEffect(() => session.connect(), [session]);
  const table = session.table.value;
  const frame = session.frame.value;
  const game = games.find((game) => game.id === table?.setup.game);
  if (session.link.value === "gone") {
    return <DeadEnd title="This game is no longer here" text="It was given up, or Quarrel has been restarted." />;
  }
  return table && frame && game ? <Game {...{ session, table, frame, game }} /> : <TopBar />;
}

/** Whether the ply shown has gone forward, and not back, since the one shown before it. */
function useAdvanced(ply: number): boolean {
  const shown = useRef({ ply, advanced: false });
  if (ply !== shown.current.ply) shown.current = { ply, advanced: ply > shown.current.ply };
  return shown.current.advanced;
}

function Game({ session, table, frame, game }: { session: Session; table: Snapshot; frame: Frame; game: GameInfo }) {
  const ui = gameUI(game.id);
  const [dialog, setDialog] = useState<"new" | "manual">();
  const [turned, setTurned] = useState(false);
  const strategy = useStrategy(session, frame);
  const close = () => setDialog(undefined);

  const home = loneSeat(table) ?? 0;
  const near = turned ? otherSeat(home) : home;
  const scene = sceneOf({ frame, rules: table.rules });
  const board = {
    ...scene,
    names: [table.players[0].name, table.players[1].name] as [string, string],
    flipped: ui.facesPlayer ? seatOf(frame, "white") === near : turned,
    canMove: session.canMove.value,
    animate: useAdvanced(frame.ply),
    ratings: strategy.ratings,
    onMove: (move: string) => session.move(move),
  };

  const tabTitle = `${isOver(table) ? resultTitle(table) : headline(table, table.frame)} · ${game.title}`;
  useEffect(() => {
    document.title = tabTitle;
  }, [tabTitle]);

  const newGame = () => setDialog("new");
  const mayLeave = async () => isOver(table) || table.steps.length === 0 || confirmGivingUp();
  const leave = () => isOver(table) || api.remove(table.id).catch(toastError);

  return (
    <>
      <TopBar title={`${game.title} · ${table.rules.name}`}>
        <Button look="quiet" icon={BookOpen} onClick={() => setDialog("manual")}>
          Rules
        </Button>
        <Button look="quiet" icon={Plus} onClick={newGame}>
          New game
        </Button>
      </TopBar>
      <main class="play" data-ply={frame.ply} data-can-move={board.canMove}>
        <PlayerBar place="far" seat={otherSeat(near)} {...{ table, scene }} />
        <div class="board-area">
          <ui.Board {...board} />
        </div>
        <PlayerBar place="near" seat={near} {...{ table, scene }} />
        <div class="desk panel">
          <Status {...{ session, table, frame }}>
            {!isOver(table) && <ui.Prompt {...board} />}
            <DrawOffer {...{ session, table }} />
          </Status>
          <MoveList {...{ session, table }} ply={frame.ply} />
          <Considering table={table} />
          {strategy.shown && <StrategyLegend strategy={strategy} turn={frame.turn} />}
          <Controls {...{ session, table, strategy }} onFlip={() => setTurned(!turned)} />
        </div>
        <aside>
          <ui.Aside {...scene} />
        </aside>
      </main>
      {dialog === "manual" && <ManualDialog game={game} rules={table.rules} onClose={close} />}
      {dialog === "new" && <NewGameDialog game={game} onClose={close} mayStart={mayLeave} onStarted={leave} />}
      {isOver(table) && <ResultDialog key={table.revision} table={table} onNewGame={newGame} />}
    </>
  );
}
