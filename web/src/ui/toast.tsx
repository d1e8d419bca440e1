import { signal } from "@preact/signals";

const SHOWN_MS = 4000;

const current = signal<{ text: string; id: number } | undefined>(undefined);
let timer = 0;

/** Starts a clause with a capital, unless it starts with the name of a cell. */
export function sentence(clause: string): string {
  return /^[a-z]\d/.test(clause) ? clause : clause.charAt(0).toUpperCase() + clause.slice(1);
}

export function toast(text: string) {
  clearTimeout(timer);
  timer = window.setTimeout(dismissToast, SHOWN_MS);
  current.value = { text: sentence(text), id: timer };
}

export function dismissToast() {
  current.value = undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toastError(error: unknown) {
  toast(messageOf(error));
}

export function Toast() {
  return (
    <div class="toast" role="alert">
      {current.value && <p key={current.value.id}>{current.value.text}</p>}
    </div>
  );
}
