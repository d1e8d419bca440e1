import { RotateCcw } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Snapshot } from "../api/wire";
import { guest, keepToken } from "../app/guest";
import { navigate } from "../app/router";
import { otherSeat } from "../board/seats";
import { sound } from "../board/sounds";
import { startGame } from "../home/plan";
import { Button } from "../ui/Button";
import { toastError } from "../ui/toast";
import type { Session } from "./session";

interface Props {
  session: Session;
  table: Snapshot;
}

interface OfferProps {
  table: Snapshot;
  from: number;
  what: string;
  onAccept(): void;
  onDecline(): void;
}

function Offer({ table, from, what, onAccept, onDecline }: OfferProps) {
  const mine = table.seats.includes(otherSeat(from));
  useEffect(() => {
    if (mine) sound("notice");
  }, []);
  const waits = !mine && table.seats.includes(from);
  return (
    <div class="prompt" role="alert">
      <span>{waits ? "Waiting for an answer…" : `${table.players[from]?.name} ${what}.`}</span>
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
  const send = (name: "undo" | "decline-undo" | "offer-rematch" | "decline-rematch") => () =>
    session.send(name, { revision });
  return (
    <>
      {drawOffer !== undefined && (
        <Offer
          table={table}
          from={drawOffer}
          what="offers a draw"
          onAccept={() => session.send("offer-draw", { revision, seat: otherSeat(drawOffer) })}
          onDecline={() => session.send("decline-draw", { revision, seat: table.seats[0] ?? 0 })}
        />
      )}
      {undoOffer !== undefined && (
        <Offer
          table={table}
          from={undoOffer}
          what="asks for a takeback"
          onAccept={send("undo")}
          onDecline={send("decline-undo")}
        />
      )}
      {rematchOffer !== undefined && (
        <Offer
          table={table}
          from={rematchOffer}
          what="offers a rematch"
          onAccept={send("offer-rematch")}
          onDecline={send("decline-rematch")}
        />
      )}
    </>
  );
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
  const { invitation, rematch, rematchOffer, revision, seats } = table;
  if (invitation && !rematch && (seats.length === 0 || !invitation.taken)) return null;
  function again() {
    if (rematch) goToRematch(rematch);
    else if (invitation) session.send("offer-rematch", { revision });
    else startGame(table.setup).catch(toastError);
  }
  const offered = seats.includes(rematchOffer ?? -1);
  const label = rematch ? "Next game" : rematchOffer === undefined ? "Rematch" : "Accept rematch";
  return (
    <Button look="primary" icon={RotateCcw} autofocus disabled={offered} onClick={again}>
      {!invitation ? "Play Again" : offered ? "Rematch offered" : label}
    </Button>
  );
}
