import { useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "./words";

interface Loaded<T> {
  value?: T;
  error?: string;
}

/** Loads a value, and again whenever key changes. The old value stays meanwhile, so that nothing flickers. */
export function useLoad<T>(load: (signal: AbortSignal) => Promise<T>, key: unknown): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  // A plain effect runs after the next paint, and the answer for the old key could arrive before then.
  useLayoutEffect(() => {
    const loading = new AbortController();
    function finish(result: Loaded<T>) {
      if (!loading.signal.aborted) setLoaded(result);
    }
    load(loading.signal).then(
      (value) => finish({ value }),
      (error) => finish({ error: messageOf(error) }),
    );
    return () => loading.abort();
  }, [JSON.stringify(key)]);
  return loaded;
}
