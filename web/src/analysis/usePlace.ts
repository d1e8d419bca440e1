import { useEffect, useLayoutEffect } from "preact/hooks";
import { address, leaveInHistory, leftInHistory } from "../app/router";
import type { Explorer } from "./explorer";

// Safari allows only ten changes of the history a second, and a held arrow key makes more steps than that.
const SETTLE_MS = 150;

/** Has a reload, and Back, return to the move that was on the board. */
export function usePlace(explorer: Explorer) {
  useLayoutEffect(() => {
    const moves = leftInHistory();
    if (moves) explorer.goAlong(moves);
  }, [explorer]);

  const node = explorer.current.value;
  useEffect(() => {
    const here = address.peek();
    const timer = setTimeout(() => address.peek() === here && leaveInHistory(explorer.refAt(node).moves), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [node, address.value]);
}
