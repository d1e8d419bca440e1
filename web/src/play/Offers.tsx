import { RotateCcw } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { api } from "../api/client";
import type { Snapshot } from "../api/wire";
import { guest, keepToken } from "../app/guest";
import { navigate } from "../app/router";
import { onSite } from "../app/site";
import { otherSeat } from "../board/seats";
import { sound } from "../board/sounds";
import { startGame } from "../home/plan";
import { Button } from "../ui/Button";
import type { Session } from "./session";
import { betweenTwo } from "./table";

interface Props {
  session: Session;
  table: Snapshot;
}

interface OfferProps {
  table: Snapshot;
  from: number;
  /** What the other player reads, after the name. */
  what: string;
  /** What the player who made it reads. */
  waiting: string;
  onAccept(): unknown;
  onDecline(): unknown;
}

function Offer({ table, from, what, waiting, onAccept, onDecline }: OfferProps) {
  const mine = table.seats.includes(otherSeat(from));
  useEffect(() => {
    if (mine) sound("notice");
  }, []);
  const waits = !mine && table.seats.includes(from);
  return (
    <div class="prompt" role="alert">
      <span>{waits ? `${waiting}. Waiting…` : `${table.players[from]?.name} ${what}.`}</span>
      {mine && (
        <Button look="primary" onClick={onAccept}>
          Accept
        </Button>
      )}
      {(mine || waits) && <Button onClick={onDecline}>{mine ? "Decline" : "Withdraw"}</Button>}
    </div>
  );
}

/** What one player has offered the other. */
export function Offers({ session, table }: Props) {
  const { revision, drawOffer, undoOffer, rematchOffer } = table;
  const send = (name: "undo" | "decline-undo" | "decline-rematch") => () => session.send(name, { revision });
  return (
    <>
      {drawOffer !== undefined && (
        <Offer
          table={table}
          from={drawOffer}
          what="offers a draw"
          waiting="Draw offered"
          onAccept={() => session.send("offer-draw", { revision, seat: otherSeat(drawOffer) })}
          onDecline={() => session.send("decline-draw", { revision, seat: table.seats[0] ?? 0 })}
        />
      )}
      {undoOffer !== undefined && (
        <Offer
          table={table}
          from={undoOffer}
          what="asks for a takeback"
          waiting="Takeback asked for"
          onAccept={send("undo")}
          onDecline={send("decline-undo")}
        />
      )}
      {rematchOffer !== undefined && (
        <Offer
          table={table}
          from={rematchOffer}
          what="offers a rematch"
          waiting="Rematch offered"
          onAccept={() => offerRematch(session, table)}
          onDecline={send("decline-rematch")}
        />
      )}
    </>
  );
}

/** Offers or accepts a rematch. Since the game ended, a restart may have shut the guests' port. */
async function offerRematch(session: Session, { revision }: Snapshot) {
  if (!guest.value && !onSite) await api.listenForGuests();
  await session.send("offer-rematch", { revision });
}

function goToRematch(id: string) {
  if (!guest.value) return navigate(`/game/${id}`);
  if (guest.value.token.value) keepToken(id, guest.value.token.value);
  navigate(`/join/${id}`);
}

/** Moves on to a rematch as it is agreed, but not from a game that is opened later. */
export function useRematch({ rematch }: Snapshot) {
  const known = useRef(rematch);
  useEffect(() => {
    if (rematch && !known.current) goToRematch(rematch);
  }, [rematch]);
}

export function PlayAgain({ session, table }: Props) {
  const { invitation, rematch, rematchOffer, seats } = table;
  const withPerson = betweenTwo(table);
  if (withPerson && !rematch && (seats.length === 0 || invitation?.taken === false)) return null;
  function again() {
    if (rematch) return goToRematch(rematch);
    return withPerson ? offerRematch(session, table) : startGame(table.setup);
  }
  const offered = seats.includes(rematchOffer ?? -1);
  const label = rematch ? "Next game" : rematchOffer === undefined ? "Rematch" : "Accept rematch";
  return (
    <Button look="primary" icon={RotateCcw} autofocus disabled={offered} onClick={again}>
      {!withPerson ? "Play Again" : offered ? "Rematch offered" : label}
    </Button>
  );
}
