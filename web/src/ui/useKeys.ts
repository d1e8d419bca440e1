import { useLayoutEffect, useRef } from "preact/hooks";

function isTyping({ target, key }: KeyboardEvent): boolean {
  // An empty box has no use for the arrow keys.
  if (target instanceof HTMLInputElement && target.type === "text") return target.value !== "" || key.length === 1;
  return target instanceof HTMLElement && target.matches("input:not([type=checkbox]), textarea, select");
}

/** Acts on keys anywhere on the page, unless a field or a dialog has a use for them. */
export function useKeys(actions: Record<string, () => void>) {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const action = latest.current[event.key];
      const modified = event.altKey || event.ctrlKey || event.metaKey;
      if (!action || modified || event.defaultPrevented || isTyping(event) || document.querySelector("dialog[open]"))
        return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
