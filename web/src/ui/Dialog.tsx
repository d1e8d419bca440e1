import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Button";

interface Props {
  title: string;
  /** A class for the dialog's own styles. */
  kind: string;
  /** Keeps a stray click beside it from closing it. */
  insistent?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

/** The number of open dialogs. One that opens by itself waits until there are none. */
export const openDialogs = signal(0);

export function Dialog({ title, kind, insistent, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    openDialogs.value++;
    // The browser gives the focus back only if the dialog is closed before it is removed.
    return () => {
      openDialogs.value--;
      setTimeout(() => {
        if (opener instanceof HTMLElement && document.activeElement === document.body)
          opener.focus({ preventScroll: true });
      });
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={kind}
      aria-labelledby={titleId}
      onClose={onClose}
      onMouseDown={(event) => {
        // A press on the backdrop has the dialog itself as its target.
        if (event.target === dialog.current && !insistent) onClose();
      }}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}
