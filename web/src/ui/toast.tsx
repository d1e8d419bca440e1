import { signal } from "@preact/signals";
import { messageOf, sentence } from "./words";

const SHOWN_MS = 4000;
const UNDO_SHOWN_MS = 15000;

const current = signal<{ text: string; id: number; undo?(): void } | undefined>(undefined);
let timer = 0;

export function toast(text: string, undo?: () => void) {
  clearTimeout(timer);
  timer = window.setTimeout(dismissToast, undo ? UNDO_SHOWN_MS : SHOWN_MS);
  current.value = { text: sentence(text), id: timer, undo };
}

export const offersUndo = (undo: () => void) => current.peek()?.undo === undo;

export function dismissToast() {
  current.value = undefined;
}

export function toastError(error: unknown) {
  toast(messageOf(error));
}

const takeFocus = (button: HTMLElement | null) => button?.focus();

export function Toast() {
  const shown = current.value;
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
