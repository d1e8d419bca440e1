import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Snapshot } from "../api/wire";
import { path } from "../app/router";
import { store, stored } from "../app/settings";
import { Offers, useRematch } from "./Offers";
import { Session } from "./session";

/** The finished game with a guest that the host has seen last. */
const awaited = signal(stored("rematch", "", "sessionStorage"));

/** Has the host hear of a rematch of a game, on whatever screen they go to next. */
export function useAwaitRematch(id: string | undefined) {
  useEffect(() => {
    if (!id) return;
    awaited.value = id;
    store("rematch", id, "sessionStorage");
  }, [id]);
}

export function RematchNotice() {
  const id = awaited.value;
  // The game's own screen shows its offers itself, and no other game should be interrupted.
  return id && !path.value.startsWith("/game/") ? <Follower key={id} id={id} /> : null;
}

function Follower({ id }: { id: string }) {
  const session = useMemo(() => new Session(id), [id]);
  useEffect(() => session.connect(), [session]);
  const table = session.table.value;
  return table && session.connection.value === "up" ? <Notice {...{ session, table }} /> : null;
}

function Notice({ session, table }: { session: Session; table: Snapshot }) {
  useRematch(table);
  return (
    <aside class="rematch-notice" aria-label="Rematch">
      <Offers {...{ session, table }} />
    </aside>
  );
}
