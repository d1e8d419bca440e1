import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { linkTo } from "../app/router";

interface Common {
  onClick(): void;
  disabled?: boolean;
  pressed?: boolean;
}

interface ButtonProps extends Common {
  icon?: LucideIcon;
  look?: "primary" | "danger" | "quiet" | "tool";
  autofocus?: boolean;
  children: ComponentChildren;
}

export function Button({ icon: Icon, look, pressed, children, ...rest }: ButtonProps) {
  return (
    <button type="button" class={`button ${look ?? ""}`} aria-pressed={pressed} {...rest}>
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

export function IconButton({ icon: Icon, label, pressed, ...rest }: Common & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" class="button quiet icon" aria-label={label} title={label} aria-pressed={pressed} {...rest}>
      <Icon size={20} />
    </button>
  );
}
