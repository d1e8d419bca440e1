import type { TargetedPointerEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { WarActionView, WarRulesView, WarView } from "../../api/wire";
import type { BoardProps } from "../contract";
import { cellUnder, type Grid, namesIn, type Point, pointerOn } from "../grid";
import { backfires, digs, pieceOn } from "./model";

type Event = TargetedPointerEvent<SVGSVGElement>;

// A press that strays less than this is a click.
const DRAG_DISTANCE = 14;

/** Turns clicks and drags into moves. */
export function useGestures({ frame, view, canMove, onMove, premove }: BoardProps<WarView, WarRulesView>, grid: Grid) {
  const [selected, setSelected] = useState<string>();
  const [hovered, setHovered] = useState<string>();
  const [carried, setCarried] = useState<{ tile: string; at: Point }>();
  const [choices, setChoices] = useState<WarActionView[]>();
  const press = useRef<{ tile: string; at: Point; wasSelected: boolean }>(undefined);
  /** The ply of a move whose piece was dragged to its tile, and so need not slide there. */
  const droppedAt = useRef<number>(undefined);

  // A piece that was picked while the opponent thought stays picked, if it is still the player's.
  useEffect(() => {
    setChoices(undefined);
    if (pieceOn(view, selected)?.color !== frame.turn || view.last?.to === selected) setSelected(undefined);
  }, [frame.position]);

  function play(move: string) {
    setSelected(undefined);
    setChoices(undefined);
    setHovered(undefined);
    if (premove && pieceOn(view, namesIn(move)[0])?.color === premove.color) premove.choose(move);
    else onMove(move);
  }

  const isMine = (tile: string) => pieceOn(view, tile)?.color === (canMove ? frame.turn : premove?.color);

  function attempt(from: string, to: string) {
    const actions = pieceOn(view, from)?.actions?.filter((action) => action.to === to) ?? [];
    if (isMine(from) && actions.some(digs)) setChoices(actions);
    else play(actions[0]?.move ?? from + to);
  }

  function onPointerDown(event: Event) {
    const at = pointerOn(event.currentTarget, event);
    const tile = cellUnder(grid, at);
    setChoices(undefined);
    droppedAt.current = undefined;
    if (!tile || event.button !== 0) return setSelected(undefined);
    const piece = pieceOn(view, tile);
    const held = pieceOn(view, selected);
    if (held && held.color !== piece?.color) {
      const mine = isMine(held.tile);
      const action = held.actions?.find(({ to }) => to === tile);
      // A finger cannot hover, so its first tap shows the warning.
      if (mine && action && backfires(action) && hovered !== tile) return setHovered(tile);
      if (mine || (action && !piece)) attempt(held.tile, tile);
      // A click on an enemy that is out of reach goes on to select it, which shows its moves.
      if (action || (mine && !piece)) return;
    }
    setSelected(piece?.tile);
    setHovered(tile);
    if (!piece) return;
    press.current = { tile, at, wasSelected: selected === tile };
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function onPointerMove(event: Event) {
    const at = pointerOn(event.currentTarget, event);
    const start = press.current;
    if (event.pointerType === "mouse" || start) setHovered(cellUnder(grid, at));
    if (start && (carried || Math.hypot(at.x - start.at.x, at.y - start.at.y) > DRAG_DISTANCE)) {
      setCarried({ tile: start.tile, at });
    }
  }

  function release() {
    press.current = undefined;
    setCarried(undefined);
  }

  function onPointerUp(event: Event) {
    const start = press.current;
    const tile = cellUnder(grid, pointerOn(event.currentTarget, event));
    release();
    if (!start || !tile) return;
    if (tile !== start.tile) {
      droppedAt.current = frame.ply + 1;
      attempt(start.tile, tile);
    } else if (start.wasSelected) {
      setSelected(undefined);
    }
  }

  return {
    selected,
    hovered,
    carried,
    choices,
    play,
    cancelChoice: () => setChoices(undefined),
    dropped: droppedAt.current === frame.ply,
    handlers: {
      onPointerDown,
      onPointerMove,
      onPointerUp,
      onPointerCancel: release,
      onPointerLeave(event: Event) {
        if (event.pointerType === "mouse") setHovered(undefined);
      },
    },
  };
}
