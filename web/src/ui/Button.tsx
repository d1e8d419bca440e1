import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { linkTo } from "../app/router";
import { toastError } from "./toast";

interface Common {
  /** If it returns a promise, the button does nothing more until that settles, and a rejection is shown as a toast. */
  onClick(): unknown;
  disabled?: boolean;
  pressed?: boolean;
  /** Makes every one of several quick presses count. Otherwise a double click is one press. */
  repeats?: boolean;
}

/** The attributes that all buttons share. */
function useAction({ onClick, disabled, pressed, repeats }: Common) {
  // The state draws the button, but would be a render behind a second press.
  const underWay = useRef(false);
  const [busy, setBusy] = useState(false);

  async function act() {
    if (underWay.current && !repeats) return;
    const result = onClick();
    if (!(result instanceof Promise)) return;
    underWay.current = true;
    setBusy(true);
    await result.catch(toastError);
    underWay.current = false;
    setBusy(false);
  }

  // A busy button is not disabled, which would take the focus from it.
  return {
    onClick: act,
    disabled,
    "aria-pressed": pressed,
    "aria-busy": busy || undefined,
    "data-repeats": repeats || undefined,
  };
}

interface ButtonProps extends Common {
  icon?: LucideIcon;
  look?: "primary" | "danger" | "quiet" | "tool";
  autofocus?: boolean;
  children: ComponentChildren;
}

export function Button({ icon: Icon, look, autofocus, children, ...action }: ButtonProps) {
  return (
    <button type="button" class={`button ${look ?? ""}`} {...{ autofocus }} {...useAction(action)}>
      {Icon && <Icon size={18} />}
      <span>{children}</span>
    </button>
  );
}

export function LinkButton({
  icon: Icon,
  look,
  to,
  children,
}: Pick<ButtonProps, "icon" | "look" | "children"> & { to: string }) {
  return (
    <a class={`button ${look ?? ""}`} {...linkTo(to)}>
      {Icon && <Icon size={18} />}
      <span>{children}</span>
    </a>
  );
}

export function IconButton({ icon: Icon, label, ...action }: Common & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" class="button quiet icon" aria-label={label} title={label} {...useAction(action)}>
      <Icon size={20} />
    </button>
  );
}
