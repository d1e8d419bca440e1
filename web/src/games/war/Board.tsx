import { ArrowBigDown, ArrowBigUp, Move } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { WarActionView, WarRulesView, WarView } from "../../api/wire";
import { Button } from "../../ui/Button";
import { type BoardProps, other } from "../contract";
import { CELL, centerOf, type Grid, viewBox } from "../grid";
import { Effects } from "./Effects";
import { Field, MARGIN } from "./Field";
import { useGestures } from "./gestures";
import { RatingBadges } from "./Marks";
import { inspected, pieceOn, showHeights } from "./model";
import { aimNote } from "./words";

export function Board(props: BoardProps<WarView, WarRulesView>) {
  const { frame, view, rules, animate, ratings } = props;
  const grid = { files: view.files, ranks: view.ranks, flipped: props.flipped };
  const gestures = useGestures(props, grid);
  const { carried, choices, play, cancelChoice, dropped, handlers } = gestures;
  const selected = props.cursor ? props.cursor.picked : gestures.selected;
  const hovered = props.cursor ? props.cursor.cell : gestures.hovered;
  const pointed = pieceOn(view, hovered);
  const held = pieceOn(view, selected);
  const aimed = held?.actions?.find(({ to }) => to === hovered);
  const note = held && hovered ? aimNote(props, held, hovered) : undefined;
  const focus = aimed || note || carried || choices ? held : (pointed ?? held);

  const described = focus?.tile;
  useEffect(() => {
    inspected.value = described;
  }, [described]);

  return (
    <div class="board">
      <svg
        class="board-picture war"
        viewBox={viewBox(grid, MARGIN)}
        role="img"
        aria-label="The board"
        data-cursor={carried ? "grabbing" : pointed || aimed ? "pointer" : undefined}
        {...handlers}
      >
        <Field
          {...{ frame, view, rules, grid, focus, selected, carried }}
          aim={aimed?.to}
          target={choices?.[0]?.to}
          numbered={showHeights.value}
          slide={animate && !dropped}
        >
          {ratings && (
            <RatingBadges
              pieces={view.pieces}
              focus={focus?.color === frame.turn ? focus : undefined}
              {...{ ratings, grid }}
            />
          )}
          {animate && view.last && (
            <Effects key={frame.ply} action={view.last} mover={other(frame.turn)} {...{ rules, grid }} />
          )}
        </Field>
      </svg>
      {note && hovered && !choices && (
        <Callout
          tile={hovered}
          grid={grid}
          kind={note.warns ? "warning" : "info"}
          away={aimed?.guard ?? aimed?.spotter ?? held?.tile}
        >
          {note.text}
        </Callout>
      )}
      {choices?.[0] && (
        <Callout tile={choices[0].to} grid={grid} kind="chooser">
          <Chooser
            height={view.tiles.find(({ name }) => name === choices[0]?.to)?.height ?? 0}
            {...{ choices, ratings }}
            onChoose={play}
            onCancel={cancelChoice}
          />
        </Callout>
      )}
    </div>
  );
}

/** A label beside a tile. It stays within the board. */
function Callout({
  tile,
  grid,
  kind,
  away,
  children,
}: {
  tile: string;
  /** It keeps to the side away from this tile, where there is room, so as not to hide the piece on it. */
  away?: string;
  grid: Grid;
  kind: string;
  children: ComponentChildren;
}) {
  const { x, y } = centerOf(grid, tile);
  const side = Math.max(grid.files, grid.ranks) * CELL + 2 * MARGIN;
  const comesFromAbove = away !== undefined && centerOf(grid, away).y < y;
  const below = away === undefined ? y < 2 * CELL : y < CELL || (comesFromAbove && y < (grid.ranks - 1) * CELL);
  const left = 50 + (100 * (x - (grid.files * CELL) / 2)) / side;
  const top = 50 + (100 * (y + (below ? 0.55 : -0.55) * CELL - (grid.ranks * CELL) / 2)) / side;
  return (
    <div
      class={`callout ${kind}`}
      style={{ left: `${left}%`, top: `${top}%`, translate: `${-left}% ${below ? 0 : -100}%` }}
    >
      {children}
    </div>
  );
}

const CHOICES = [
  ["move", "Move", Move, 0],
  ["raise", "Raise", ArrowBigUp, 1],
  ["lower", "Lower", ArrowBigDown, -1],
] as const;

interface ChooserProps {
  choices: WarActionView[];
  height: number;
  ratings?: ReadonlyMap<string, number>;
  onChoose(move: string): void;
  onCancel(): void;
}

function Chooser({ choices, height, ratings, onChoose, onCancel }: ChooserProps) {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (event.key === "Escape") onCancel();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return CHOICES.map(([kind, label, icon, rise]) => {
    const action = choices.find((choice) => choice.kind === kind);
    const percent = action && ratings?.get(action.move);
    return (
      <Button key={kind} look="tool" icon={icon} disabled={!action} onClick={() => action && onChoose(action.move)}>
        {action && rise !== 0 ? `${label} to ${height + rise}` : label}
        {percent !== undefined && ` · ${percent}%`}
      </Button>
    );
  });
}
