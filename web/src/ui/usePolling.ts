import { useEffect, useRef, useState } from "preact/hooks";
import { pause } from "./pause";
import { useLoad } from "./useLoad";
import { messageOf } from "./words";

const POLL_MS = 1200;

/** Loads a value again and again, for as long as it is changing. If a load fails, the last value is kept. */
export function usePolling<T>(load: () => Promise<T>, isChanging: (value: T) => boolean, key?: unknown) {
  const [loads, setLoads] = useState(0);
  const loaded = useLoad(load, [loads, key]);
  const last = useRef<T>(undefined);
  last.current = loaded.value ?? last.current;
  const refresh = () => setLoads((count) => count + 1);
  useEffect(() => {
    if (last.current === undefined || !isChanging(last.current)) return;
    const timer = setTimeout(refresh, POLL_MS);
    return () => clearTimeout(timer);
  }, [loaded]);
  // Whatever another tab has done shows when the user returns to this one.
  useEffect(() => {
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, []);
  return { value: last.current, error: loaded.error, refresh };
}

/** Loads a value again and again, also after a failure. While the tab is hidden, it rests. */
export function useWatching<T>(load: () => Promise<T>) {
  const [loaded, setLoaded] = useState<{ value?: T; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    async function watch() {
      for (let first = true; wanted; first = false) {
        if (first || !document.hidden) {
          await load().then(
            (value) => setLoaded({ value }),
            (error) => setLoaded(({ value }) => ({ value, error: messageOf(error) })),
          );
        }
        await pause(POLL_MS);
      }
    }
    watch();
    return () => {
      wanted = false;
    };
  }, []);
  return loaded;
}
