// Windows and macOS both take two clicks within half a second for a double click.
const DOUBLE_CLICK_MS = 500;
// A finger's second tap strays this far.
const STRAY_PX = 16;

const PRESS_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick"] as const;

type Press = Pick<MouseEvent, "timeStamp" | "clientX" | "clientY">;

export function isSecondHalf(press: Press, first: Press | undefined): boolean {
  if (!first || press.timeStamp - first.timeStamp > DOUBLE_CLICK_MS) return false;
  return Math.hypot(press.clientX - first.clientX, press.clientY - first.clientY) <= STRAY_PX;
}

/** Whether an event is on a button or a link that is not meant to be pressed in quick succession. */
function actsOnce({ target }: Event): boolean {
  const control = target instanceof Element ? target.closest(".button, a[href]") : null;
  return control !== null && !control.hasAttribute("data-repeats");
}

function swallow(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Makes a double click on a button or a link count once. This is done for the whole page, since the second half
 * lands on whatever has come under the pointer: the next game's bin, a dialog's backdrop, or the board.
 */
export function ignoreDoubleClicks() {
  let first: Press | undefined;
  let ignoring = false;

  function onPress(event: MouseEvent) {
    // A click that comes from a key or a script has no count.
    if (event.type === "click" && event.detail === 0) return;
    if (event.type === "pointerdown") ignoring = isSecondHalf(event, first);
    // Someone who has set their system to slower double clicks gets those too, though only the click is counted.
    if (event.type === "click" && event.detail === 2 && first) ignoring = true;
    if (ignoring) swallow(event);
    else if (event.type === "click") first = actsOnce(event) ? event : undefined;
  }

  for (const type of PRESS_EVENTS) addEventListener(type, onPress, { capture: true });
  addEventListener(
    "keydown",
    (event) => {
      if (event.repeat && event.key === "Enter" && actsOnce(event)) swallow(event);
    },
    { capture: true },
  );
}
