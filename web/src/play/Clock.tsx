import { useEffect, useState } from "preact/hooks";
import type { Snapshot } from "../api/wire";
import { type Seat, seatOf } from "../board/seats";
import { sound } from "../board/sounds";
import type { Session } from "./session";

const LOW_MS = 10_000;
const TICK_MS = 100;

function clockText(ms: number): string {
  const two = (n: number) => String(n).padStart(2, "0");
  const seconds = Math.floor(ms / 1000);
  if (ms < LOW_MS) return `${seconds}.${Math.floor((ms % 1000) / 100)}`;
  const minutes = Math.floor(seconds / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`}:${two(seconds % 60)}`;
}

/** Counts down from what the server last said. Only the server ends a game on time. */
export function Clock({ table, seat, session }: { table: Snapshot; seat: Seat; session: Session }) {
  const charged = table.clocks?.running === true && seatOf(table.frame, table.frame.turn) === seat;
  const running = charged && session.connection.value === "up";
  const [, tick] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => tick(performance.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [running]);

  const left = Math.max((table.clocks?.leftMs[seat] ?? 0) - (charged ? session.elapsedMs() : 0), 0);
  const low = left < LOW_MS;
  useEffect(() => {
    if (low && running && table.seats.includes(seat)) sound("notice");
  }, [low]);
  return (
    <div
      class="clock"
      role="timer"
      aria-label={`${table.players[seat].name}: time left`}
      data-running={running}
      data-low={low}
    >
      {clockText(left)}
    </div>
  );
}
