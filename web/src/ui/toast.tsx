import { signal } from "@preact/signals";
import { messageOf, sentence } from "./words";

const SHOWN_MS = 4000;
const UNDO_SHOWN_MS = 15000;

export const shownToast = signal<{ text: string; id: number; undo?(): void } | undefined>(undefined);
let timer: ReturnType<typeof setTimeout> | undefined;
let count = 0;

export function toast(text: string, undo?: () => void) {
  clearTimeout(timer);
  timer = setTimeout(dismissToast, undo ? UNDO_SHOWN_MS : SHOWN_MS);
  count++;
  shownToast.value = { text: sentence(text), id: count, undo };
}

export const offersUndo = (undo: () => void) => shownToast.peek()?.undo === undo;

export function dismissToast() {
  shownToast.value = undefined;
}

export function toastError(error: unknown) {
  toast(messageOf(error));
}

const takeFocus = (button: HTMLElement | null) => button?.focus();

export function Toast() {
  const shown = shownToast.value;
  function undo() {
    dismissToast();
    shown?.undo?.();
  }
  return (
    <div class="toast" role="alert">
      {shown && (
        <p key={shown.id}>
          {shown.text}
          {shown.undo && (
            <button type="button" ref={takeFocus} onClick={undo}>
              Undo
            </button>
          )}
        </p>
      )}
    </div>
  );
}
