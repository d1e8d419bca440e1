import { useEffect } from "preact/hooks";
import type { Preview } from "../api/wire";
import { useAdvanced } from "../board/Stage";
import { facing, type Seat } from "../board/seats";
import { gameUI } from "../games";
import type { BoardProps } from "../games/contract";
import { sceneOf } from "../games/contract";
import type { Explorer } from "./explorer";

interface Options {
  names: [string, string];
  home: Seat;
  turned?: boolean;
  locked?: boolean;
  onMove(move: string): void;
}

/** What a game's board needs to show an explorer. */
export function useExplorerBoard(
  explorer: Explorer,
  shown: Preview,
  { names, home, turned = false, locked, onMove }: Options,
) {
  useEffect(() => () => explorer.stop(), [explorer]);
  const ui = gameUI(shown.rules.game);
  const { near, flipped } = facing(ui, shown.frame, home, turned);
  const board: BoardProps<unknown, unknown> = {
    ...sceneOf(shown),
    names,
    flipped,
    canMove: !locked && shown.outcome.result === "none" && shown === explorer.current.value.preview,
    animate: useAdvanced(shown.frame.ply),
    onMove: (move) => {
      if (!locked) onMove(move);
    },
  };
  return { ui, near, board };
}
