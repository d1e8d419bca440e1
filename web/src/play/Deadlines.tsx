import { useEffect, useState } from "preact/hooks";
import type { SiteInfo, Snapshot } from "../api/wire";
import { type Seat, seatOf } from "../board/seats";
import { leftText } from "../site/words";
import { Button } from "../ui/Button";
import type { Session } from "./session";
import { loneSeat } from "./table";

interface Props {
  session: Session;
  table: Snapshot;
  site: SiteInfo;
}

/** Counts down from a time that the server gave with the table. */
function useCountdown(session: Session, ms: number | undefined): number | undefined {
  const [, tick] = useState(0);
  useEffect(() => {
    if (ms === undefined) return;
    const timer = setInterval(() => tick(performance.now()), 500);
    return () => clearInterval(timer);
  }, [ms === undefined]);
  return ms === undefined ? undefined : Math.max(ms - session.elapsedMs(), 0);
}

/** Stands in for the clock in a correspondence game. */
export function DaysLeft({ session, table, site, seat }: Props & { seat: Seat }) {
  const left = useCountdown(session, seatOf(table.frame, table.frame.turn) === seat ? site.deadlineMs : undefined);
  if (left === undefined) return null;
  return (
    <div class="clock days" role="timer" aria-label={`${table.players[seat].name}: time left`} data-running>
      {leftText(left)}
    </div>
  );
}

/** Says what is about to end a live game, other than its clocks. */
export function Deadlines({ session, table, site }: Props) {
  const firstMove = useCountdown(session, site.days ? undefined : site.deadlineMs);
  const claim = useCountdown(session, site.claimMs);
  const seat = seatOf(table.frame, table.frame.turn);
  const { name } = table.players[seat];
  if (firstMove !== undefined)
    return (
      <p class={firstMove < 30_000 ? "prompt" : "prompt advice"}>
        Unless {seat === loneSeat(table) ? "you move" : `${name} moves`} within {leftText(firstMove)}, the game is
        aborted.
      </p>
    );
  // A reload takes a moment, and is not worth a word.
  if (claim === undefined || claim > 57_000) return null;
  return (
    <p class="prompt">
      <span>
        {name} has left.{claim > 0 && ` You can claim the game in ${leftText(claim)}.`}
      </span>
      {claim === 0 && (
        <Button look="primary" onClick={() => session.send("claim", { revision: table.revision })}>
          Claim the win
        </Button>
      )}
    </p>
  );
}
