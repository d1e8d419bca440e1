import { useEffect, useRef, useState } from "preact/hooks";
import { useLoad } from "./useLoad";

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
