import { BookOpen, Plus } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { api } from "../api/client";
import { siteApi } from "../api/site";
import type { Frame, GameInfo, SitePlayer, Snapshot } from "../api/wire";
import { guest } from "../app/guest";
import { linkTo } from "../app/router";
import { onSite } from "../app/site";
import { DeadEnd, TopBar } from "../app/TopBar";
import { warningsOn } from "../board/MoveBar";
import { PlayerBar } from "../board/PlayerBar";
import { shapeOfMove } from "../board/Shapes";
import { ShareDialog } from "../board/ShareDialog";
import { Stage, useAdvanced } from "../board/Stage";
import { facing, otherSeat, type Seat, seatOf } from "../board/seats";
import { gameUI } from "../games";
import { sceneOf } from "../games/contract";
import { ManualDialog } from "../games/ManualDialog";
import { NewGameDialog } from "../home/NewGameDialog";
import { ChallengeDialog } from "../site/ChallengeDialog";
import { RatingNote } from "../site/lists";
import { Button, LinkButton } from "../ui/Button";
import { CopyField } from "../ui/fields";
import { toastError } from "../ui/toast";
import { useKeys } from "../ui/useKeys";
import { useLoad } from "../ui/useLoad";
import { sentence } from "../ui/words";
import { Clock } from "./Clock";
import { Controls } from "./Controls";
import { DaysLeft } from "./Deadlines";
import { InviteDialog, JoinDialog } from "./Invitation";
import { MoveList } from "./MoveList";
import { useRematch } from "./Offers";
import { useAwaitRematch } from "./RematchNotice";
import { ResultDialog } from "./ResultDialog";
import { SearchInfoPanel } from "./SearchInfoPanel";
import { Status } from "./Status";
import { StrategyLegend, useStrategy } from "./Strategy";
import { Session } from "./session";
import { isOver, loneSeat, mayUseEngine } from "./table";
import { useHint } from "./useHint";
import { headline, resultTitle } from "./words";
import "./play.css";

/** The screen of a live game. For a guest `games` is empty, which hides the ways to start another game. */
export function PlayScreen({ id, games }: { id: string; games: GameInfo[] }) {
  const session = useMemo(() => new Session(id), [id]);
  useEffect(() => session.connect(), [session]);
  const table = session.table.value;
  const frame = session.frame.value;
  if (session.connection.value === "gone") return <Gone />;
  if (!table || !frame)
    return session.failure ? <DeadEnd title="This game cannot be shown" error={session.failure} /> : <TopBar />;
  return <Game {...{ session, table, frame }} game={games.find((game) => game.id === table.rules.game)} />;
}

function Gone() {
  if (guest.value) {
    const causes = "Your host has made a new link, or deleted the game. Ask them for the new link.";
    return <DeadEnd title="This link has stopped working" error={`${causes} A restored game comes back by itself.`} />;
  }
  return (
    <DeadEnd
      title="This game is not here"
      error={`It has been deleted${onSite ? ", it is someone else's" : ""}, or the link is not whole.`}
    >
      <LinkButton look="primary" to="/deleted">
        Recently deleted
      </LinkButton>
    </DeadEnd>
  );
}

interface Props {
  session: Session;
  table: Snapshot;
  frame: Frame;
}

interface SeatProps extends Props {
  seat: Seat;
  place: "near" | "far";
  /** By seat, in a game between two people of a site. */
  people?: [SitePlayer, SitePlayer];
}

function SeatBar({ session, table, frame, seat, place, people }: SeatProps) {
  const { invitation, site, players, rules } = table;
  const present = site?.days || (site && isOver(table)) ? undefined : (invitation ?? site)?.present[seat];
  const thinking = players[seat].bot && table.thinking && seatOf(frame, frame.turn) === seat;
  const absence = invitation?.seat === seat && !invitation.taken ? "not here yet" : "away";
  const badge = thinking ? (
    <span class="thinking" role="img" aria-label="thinking" />
  ) : (
    <>
      {people && <RatingNote player={people[seat]} />}
      {present === false && <span class="away">{absence}</span>}
    </>
  );
  return (
    <PlayerBar
      {...{ rules, frame, seat, place, badge }}
      player={players[seat]}
      over={isOver(table) && frame.ply === table.frame.ply}
      clock={
        site?.days ? (
          <DaysLeft {...{ session, table, site, seat }} />
        ) : (
          table.clocks && <Clock {...{ session, table, seat }} />
        )
      }
    />
  );
}

function Game({ session, table, frame, game }: Props & { game?: GameInfo }) {
  const { rules, setup, invitation, site } = table;
  const people = useLoad(async () => site && siteApi.players(table.id), isOver(table)).value;
  const ownSeat = loneSeat(table);
  const ui = gameUI(rules.game);
  const [dialog, setDialog] = useState<"new" | "manual" | "share" | "invite">();
  const [turned, setTurned] = useState(false);
  const [overOnArrival] = useState(isOver(table) ? table.revision : -1);
  const strategy = useStrategy(session, frame);
  const hint = useHint(session, ui, frame);
  const close = () => setDialog(undefined);
  const seatIsFree = invitation?.taken === false && !onSite && !isOver(table);
  useEffect(() => setDialog((open) => (seatIsFree ? "invite" : open === "invite" ? undefined : open)), [seatIsFree]);
  useKeys({ Escape: () => session.cancelPremove() });
  useRematch(table);
  useAwaitRematch(invitation && isOver(table) && !guest.value ? table.id : undefined);

  const { near, flipped } = facing(ui, frame, ownSeat ?? 0, turned);
  const premoveColor = session.premoveColor.value;
  const premove = session.premove.value;
  const choose = (move: string) => {
    session.premove.value = move;
  };
  const board = {
    ...sceneOf({ frame, rules }),
    names: [table.players[0].name, table.players[1].name] as [string, string],
    flipped,
    canMove: session.canMove.value,
    animate: useAdvanced(frame.ply),
    ratings: strategy.ratings,
    onMove: (move: string) => session.move(move),
    premove: premoveColor && { color: premoveColor, choose },
  };
  const shapes = [...hint.shapes, ...(premove ? [shapeOfMove(ui, premove, "premove")] : [])];

  const newGame = () => setDialog("new");
  function deleteIfUnplayed() {
    if (table.steps.length === 0 && !invitation?.taken) api.remove({ id: table.id }).catch(toastError);
  }
  const Invitation = guest.value ? JoinDialog : InviteDialog;

  return (
    <>
      <TopBar
        title={`${rules.title} · ${rules.name}${site?.rated ? " · Rated" : ""}`}
        tab={`${isOver(table) ? resultTitle(table) : headline(table, table.frame)} · ${rules.title}`}
      >
        <Button look="quiet" icon={BookOpen} onClick={() => setDialog("manual")}>
          Rules
        </Button>
        {game && (
          <Button look="quiet" icon={Plus} onClick={newGame}>
            New game
          </Button>
        )}
      </TopBar>
      <main class="play" data-ply={frame.ply} data-can-move={board.canMove}>
        <SeatBar place="far" seat={otherSeat(near)} {...{ session, table, frame, people }} />
        <Stage {...{ ui, board, shapes }} onPress={() => session.cancelPremove()} />
        <SeatBar place="near" seat={near} {...{ session, table, frame, people }} />
        <div class="side-panel panel">
          <Status {...{ session, table, frame }}>
            {!isOver(table) && <ui.Prompt {...board} />}
            {hint.text && (
              <p class="prompt advice" role="status">
                {sentence(hint.text)}
                {hint.move && (
                  <Button look="primary" onClick={() => board.onMove(hint.move ?? "")}>
                    Play it
                  </Button>
                )}
              </p>
            )}
            {(guest.value || site) && table.seats.length === 0 && !isOver(table) && (
              <p class="prompt advice">
                You are watching.
                {seatIsFree && <Button onClick={() => setDialog("invite")}>Play instead</Button>}
              </p>
            )}
            {premove && <p class="prompt advice">{premove} will be played on your turn. Click the board to cancel.</p>}
          </Status>
          {setup.playtest && (
            <a class="playtest-link" {...linkTo(`/playtest/${setup.playtest}`)}>
              {isOver(table) ? "Tell the designer what you think" : "This is a playtest. See what differs"}
            </a>
          )}
          <MoveList {...{ session, table }} ply={frame.ply} warningOf={warningsOn(ui, board)} />
          <SearchInfoPanel table={table} />
          {strategy.shown && (
            <StrategyLegend strategy={strategy} turn={frame.turn} note={ui.ratingNote?.(frame.view)} />
          )}
          <Controls {...{ session, table, strategy, hint }} onFlip={() => setTurned(!turned)} onOpen={setDialog} />
        </div>
        <aside aria-label="Help">
          <ui.Aside {...board} />
        </aside>
      </main>
      {dialog === "manual" && <ManualDialog rules={rules} gameRef={setup} onClose={close} />}
      {dialog === "new" && game && site && <ChallengeDialog games={[game]} onClose={close} />}
      {dialog === "new" && game && !site && <NewGameDialog game={game} onClose={close} onStarted={deleteIfUnplayed} />}
      {dialog === "invite" && invitation && <Invitation {...{ session, table, invitation }} onClose={close} />}
      {dialog === "share" && (
        <ShareDialog
          gameRef={{ ...setup, position: frame.position }}
          loadPGN={async () => (await api.tablePGN(table.id)).text}
          pgnKey={table.revision}
          withoutLink={!mayUseEngine(table)}
          onClose={close}
        >
          {site && <CopyField label="Link to watch this game" value={`${location.origin}/game/${table.id}`} />}
        </ShareDialog>
      )}
      {isOver(table) && table.revision !== overOnArrival && (
        <ResultDialog
          key={table.revision}
          {...{ session, table, flipped }}
          own={ownSeat === undefined ? undefined : people?.[ownSeat]}
          onNewGame={newGame}
        />
      )}
    </>
  );
}
