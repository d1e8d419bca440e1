import { useState } from "preact/hooks";
import { changed, historyOf, redone, undone } from "./history";

/** A value whose changes can be undone. Undo and redo are undefined while there is nothing for them to do. */
export function useHistory<T>(initial: T) {
  const [history, setHistory] = useState(historyOf(initial));
  return {
    value: history.value,
    set: (value: T, name?: string) => setHistory((now) => changed(now, value, name)),
    undo: history.past.length > 0 ? () => setHistory(undone) : undefined,
    redo: history.future.length > 0 ? () => setHistory(redone) : undefined,
  };
}
