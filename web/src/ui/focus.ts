const isUsable = (element: Element) => element.isConnected && !element.matches(":disabled");

/** The board if there is one, and otherwise the screen's content. */
function fallback(): HTMLElement | null {
  const main = document.querySelector("main");
  const board = main?.querySelector<HTMLElement>(".stage");
  if (!board) main?.setAttribute("tabindex", "-1");
  return board ?? main;
}

/**
 * Keeps a place for someone who uses the keyboard. When the control with the focus is removed or disabled, as Start is
 * by starting a game, the browser would send them back to the top of the page.
 */
export function keepFocus() {
  /** The element that had the focus last, since the last key. A pointer needs no focus. */
  let held: Element | undefined;

  function rescue() {
    const { activeElement, body } = document;
    const lost = held && !isUsable(held) && (activeElement === body || activeElement === held);
    if (lost && !document.querySelector("dialog[open]")) fallback()?.focus({ preventScroll: true });
  }

  function hold() {
    held = document.activeElement ?? undefined;
  }

  addEventListener("keydown", hold, { capture: true });
  addEventListener("focusin", () => held && hold());
  addEventListener(
    "pointerdown",
    () => {
      held = undefined;
    },
    { capture: true },
  );
  // The wait lets a dialog that has closed give the focus back to its opener first.
  const observer = new MutationObserver(() => held && !isUsable(held) && setTimeout(rescue, 20));
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}
