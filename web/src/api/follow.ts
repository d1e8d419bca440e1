import { guest } from "../app/guest";
import { applyChanges } from "./changes";
import { query } from "./request";
import { listen } from "./socket";
import type { Changes, Snapshot } from "./wire";

// This is apart from client.ts, which a study's report also carries, so that the report has no socket library.

/** Follows a game until the returned function is called. `first` marks the first table of each connection. */
export function follow(id: string, onTable: (table: Snapshot, first: boolean) => void, onDrop: () => void) {
  // Each message changes the socket's previous table, whatever newer one a command's answer has brought meanwhile.
  let previous: Snapshot | undefined;
  function onChanges(changes: Changes) {
    const first = previous === undefined;
    previous = applyChanges(previous, changes);
    onTable(previous, first);
  }
  function onClose() {
    previous = undefined;
    onDrop();
  }
  const options = query({ changes: "true", token: guest.value?.token.value });
  return listen(`tables/${id}/socket${options}`, onChanges, onClose);
}
