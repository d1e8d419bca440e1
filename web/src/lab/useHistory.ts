import { useState } from "preact/hooks";

const MOST_STEPS = 200;

/** A value whose changes can be undone. Changes that follow one another under one name are one step. */
export function useHistory<T>(initial: T) {
  const [state, setState] = useState<{ past: T[]; value: T; future: T[]; name?: string }>({
    past: [],
    value: initial,
    future: [],
  });
  const { past, value, future } = state;
  return {
    value,
    set(next: T, name?: string) {
      const joins = name !== undefined && name === state.name;
      if (next !== value)
        setState({ past: joins ? past : [...past, value].slice(-MOST_STEPS), value: next, future: [], name });
    },
    undo:
      past.length > 0
        ? () => setState({ past: past.slice(0, -1), value: past.at(-1) ?? value, future: [value, ...future] })
        : undefined,
    redo:
      future.length > 0
        ? () => setState({ past: [...past, value], value: future[0] ?? value, future: future.slice(1) })
        : undefined,
  };
}
