import { effect, type Signal, signal } from "@preact/signals";

type StorageName = "localStorage" | "sessionStorage";

const keyOf = (name: string) => `quarrel.1.${name}`;

/** The value that the browser has stored under a name, or `otherwise` if its storage is blocked or damaged. */
export function stored<T>(name: string, otherwise: T, storage: StorageName = "localStorage"): T {
  try {
    const value = JSON.parse(globalThis[storage].getItem(keyOf(name)) ?? "null");
    if (value !== null && typeof value === typeof otherwise) return value;
  } catch {}
  return otherwise;
}

/** Stores a value, and returns whether the browser took it. */
export function store(name: string, value: unknown, storage: StorageName = "localStorage"): boolean {
  try {
    globalThis[storage].setItem(keyOf(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function forget(name: string) {
  try {
    localStorage.removeItem(keyOf(name));
  } catch {}
}

export function namesStored(prefix: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(keyOf(prefix)));
    return keys.map((key) => key.slice(keyOf("").length));
  } catch {
    return [];
  }
}

/** Counts what other tabs have stored. */
export const otherTabsWrites = signal(0);

export function followOtherTabs() {
  addEventListener("storage", () => otherTabsWrites.value++);
}

/** A setting that the browser keeps, and that all tabs share. Where it cannot, the setting lasts for this visit. */
export function remembered<T>(name: string, initial: T): Signal<T> {
  const setting = signal(initial);
  otherTabsWrites.subscribe(() => {
    setting.value = stored(name, setting.peek());
  });
  effect(() => {
    store(name, setting.value);
  });
  return setting;
}

export const muted = remembered("muted", false);
export const ownName = remembered("name", "");

const theme = remembered<"light" | "dark" | "system">("theme", "system");

/** Shows the chosen theme, now and whenever it changes. */
export function applyTheme() {
  effect(() => {
    document.documentElement.dataset.theme = theme.value;
  });
}

export function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (theme.value === "system" ? system : theme.value) === "dark" ? "light" : "dark";
  theme.value = next === system ? "system" : next;
}
