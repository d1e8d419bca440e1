import { useLayoutEffect, useState } from "preact/hooks";
import { hasCode } from "../api/request";
import { AWAY, untilAnswered } from "../api/retry";
import { messageOf } from "./words";

export interface Loaded<T> {
  value?: T;
  error?: string;
  /** Set after a failure that may pass. While the server is away, the load is repeated without it. */
  retry?(): void;
}

/**
 * Loads a value, and again whenever key changes. The old value stays meanwhile, so that nothing flickers.
 * A load that arrives in parts can pass each to `show`.
 */
export function useLoad<T>(
  load: (signal: AbortSignal, show: (part: T) => void) => Promise<T>,
  key: unknown,
): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const [tries, setTries] = useState(0);
  // A plain effect runs after the next paint, and the answer for the old key could arrive before then.
  useLayoutEffect(() => {
    const loading = new AbortController();
    const wanted = () => !loading.signal.aborted;
    function set(result: Loaded<T>) {
      if (wanted()) setLoaded(result);
    }
    function fail(error: unknown) {
      const mayPass = hasCode(error, "internal", "storage", "busy");
      set({ error: messageOf(error), retry: mayPass ? () => setTries(tries + 1) : undefined });
    }
    const show = (value: T) => set({ value });
    const showAway = () => set({ error: AWAY });
    untilAnswered(() => load(loading.signal, show), wanted, showAway).then(show, fail);
    return () => loading.abort();
  }, [JSON.stringify(key), tries]);
  return loaded;
}
