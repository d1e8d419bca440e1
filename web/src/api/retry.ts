import { pause } from "../ui/pause";
import { hasCode } from "./request";

const RETRY_MS = 1000;

/** What the page says while it waits for the server. */
export const AWAY = "Quarrel cannot be reached. Trying again…";

/**
 * Repeats a request for as long as the server is away, or until `wanted` says to stop. Each failure calls onAway.
 * It is only for requests that change nothing, since the server may have acted on one whose answer was lost.
 */
export async function untilAnswered<T>(send: () => Promise<T>, wanted: () => boolean, onAway: () => void): Promise<T> {
  for (;;) {
    try {
      return await send();
    } catch (error) {
      if (!hasCode(error, "unreachable") || !wanted()) throw error;
      onAway();
      await pause(RETRY_MS);
      if (!wanted()) throw error;
    }
  }
}
