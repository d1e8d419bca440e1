import { useEffect, useState } from "preact/hooks";
import { messageOf } from "./toast";

export interface Loaded<T> {
  value?: T;
  error?: string;
}

/** Loads a value, and again whenever key changes. The old value stays meanwhile, so that nothing flickers. */
export function useLoad<T>(load: () => Promise<T>, key: unknown): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setLoaded({ value }),
      (error) => wanted && setLoaded({ error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [JSON.stringify(key)]);
  return loaded;
}
