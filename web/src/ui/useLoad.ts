import { useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "./words";

interface Loaded<T> {
  value?: T;
  error?: string;
}

/** Loads a value, and again whenever key changes. The old value stays meanwhile, so that nothing flickers. */
export function useLoad<T>(load: (signal: AbortSignal) => Promise<T>, key: unknown): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  // At once and not after the next paint, or an answer could still land in between, for a key that is out of date.
  useLayoutEffect(() => {
    const loading = new AbortController();
    load(loading.signal).then(
      (value) => loading.signal.aborted || setLoaded({ value }),
      (error) => loading.signal.aborted || setLoaded({ error: messageOf(error) }),
    );
    return () => loading.abort();
  }, [JSON.stringify(key)]);
  return loaded;
}
