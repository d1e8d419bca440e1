import type { ComponentChildren } from "preact";
import type { Frame, Snapshot } from "../api/wire";
import { turnNumber } from "../board/seats";
import { colorName } from "../games/contract";
import { sentence } from "../ui/words";
import { Deadlines } from "./Deadlines";
import { Offers, PlayAgain } from "./Offers";
import type { Session } from "./session";
import { isOver } from "./table";
import { headline, resultTitle } from "./words";

interface Props {
  session: Session;
  table: Snapshot;
  frame: Frame;
  children: ComponentChildren;
}

export function Status({ session, table, frame, children }: Props) {
  const browsing = session.browsed.value !== undefined;
  const ended = isOver(table) && !browsing;
  const lastMove =
    table.steps[Math.min(frame.ply, table.steps.length) - 1]?.text ?? `${colorName(frame.turn)} moves first`;
  return (
    <section class="status">
      <header aria-live="polite">
        <h2>{ended ? resultTitle(table) : browsing ? "Looking back" : headline(table, frame)}</h2>
        <span class="note">Turn {turnNumber(ended ? Math.max(frame.ply - 1, 0) : frame.ply)}</span>
      </header>
      {/* The first prompt is drawn over the last move, so that the layout does not shift. */}
      <div class="message">
        <p class="note" role="status">
          {lastMove}.
        </p>
        {children}
        {ended && table.rematchOffer === undefined && (
          <div class="prompt">
            {sentence(table.outcome.reason ?? "")}.
            <PlayAgain {...{ session, table }} />
          </div>
        )}
        <Offers {...{ session, table }} />
        {table.site && <Deadlines {...{ session, table }} site={table.site} />}
        {table.botFailed && <p class="prompt alarm">The bot cannot move: {table.botFailed}</p>}
        {session.connection.value === "down" && <p class="prompt alarm">The connection is lost. Trying again…</p>}
      </div>
    </section>
  );
}
