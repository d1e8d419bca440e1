import { effect, type Signal, signal } from "@preact/signals";

/** A setting that the browser keeps. Where storage is barred or damaged, it lasts for this visit only. */
export function remembered<T>(name: string, initial: T): Signal<T> {
  const key = `quarrel.1.${name}`;
  const setting = signal(initial);
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? "null");
    if (stored !== null && typeof stored === typeof initial) setting.value = stored;
  } catch {}
  effect(() => {
    const text = JSON.stringify(setting.value);
    try {
      localStorage.setItem(key, text);
    } catch {}
  });
  return setting;
}

const theme = remembered<"light" | "dark" | "system">("theme", "system");

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (theme.value === "system" ? system : theme.value) === "dark" ? "light" : "dark";
  theme.value = next === system ? "system" : next;
}
