const MOST_STEPS = 200;

/** A value, with the earlier ones that undo brings back and the later ones that redo does. */
export interface History<T> {
  past: T[];
  value: T;
  future: T[];
  /** The name of the last change, if it had one and has not been undone. */
  lastName?: string;
}

export const historyOf = <T>(value: T): History<T> => ({ past: [], value, future: [] });

/** Changes the value. Changes that follow one another under one name are undone as one step. */
export function changed<T>(history: History<T>, value: T, name?: string): History<T> {
  if (value === history.value) return history;
  const continuesStep = name !== undefined && name === history.lastName;
  const past = continuesStep ? history.past : [...history.past, history.value].slice(-MOST_STEPS);
  return { past, value, future: [], lastName: name };
}

export function undone<T>(history: History<T>): History<T> {
  const { past, value, future } = history;
  const previous = past.at(-1);
  return previous === undefined ? history : { past: past.slice(0, -1), value: previous, future: [value, ...future] };
}

export function redone<T>(history: History<T>): History<T> {
  const [next, ...future] = history.future;
  return next === undefined ? history : { past: [...history.past, history.value], value: next, future };
}
