import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, PenLine } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { BoardProps, GameUI } from "../games/contract";
import { IconButton } from "../ui/Button";
import { toast } from "../ui/toast";
import { useKeys } from "../ui/useKeys";
import { penDown } from "./useDrawing";

const MOVE_LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** What a player should know before a typed move is played, if anything. */
export type WarningOf = (text: string) => string | undefined;

export function warningsOn(ui: GameUI, board: BoardProps<unknown, unknown>): WarningOf {
  return (text) => {
    const move = ui.readMove(board.view, text, board.premove?.color ?? board.frame.turn);
    return move && ui.warningOf?.(board, move);
  };
}

export function MoveInput({ onMove, warningOf }: { onMove(move: string): void; warningOf: WarningOf }) {
  const input = useRef<HTMLInputElement>(null);
  const warned = useRef<string>(undefined);
  function begin(text: string) {
    input.current?.focus();
    if (input.current) input.current.value = text;
  }
  useKeys({
    "/": () => begin(""),
    ...Object.fromEntries([...MOVE_LETTERS].map((letter) => [letter, () => begin(letter)])),
  });
  function submit(event: Event) {
    event.preventDefault();
    const move = input.current?.value.replace(/[\s/]/g, "").toLowerCase();
    const warning = move && warned.current !== move ? warningOf(move) : undefined;
    warned.current = warning && move;
    if (warning) return toast(`${warning} Press Enter again to play it.`);
    input.current?.form?.reset();
    if (move) onMove(move);
  }
  return (
    <form class="move-input" onSubmit={submit}>
      <input
        ref={input}
        type="text"
        aria-label="Type a move"
        title="Start typing anywhere, or press /"
        placeholder="Type a move"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
      />
    </form>
  );
}

function Pen() {
  const set = (down: boolean) => {
    penDown.value = down;
  };
  useEffect(() => () => set(false), []);
  return (
    <span class="pen">
      <IconButton icon={PenLine} label="Draw arrows" pressed={penDown.value} onClick={() => set(!penDown.value)} />
    </span>
  );
}

interface Props {
  atStart: boolean;
  atEnd: boolean;
  onStep(by: number): void;
  /** Absent for one who only watches. */
  onMove?(move: string): void;
  warningOf: WarningOf;
}

/** The ways to type a move and to step through the moves. */
export function MoveBar({ atStart, atEnd, onStep, onMove, warningOf }: Props) {
  const by = (plies: number) => () => onStep(plies);
  useKeys({ ArrowLeft: by(-1), ArrowRight: by(1), Home: by(-Infinity), End: by(Infinity) });
  return (
    <div class="stepper">
      {onMove && <MoveInput {...{ onMove, warningOf }} />}
      <IconButton icon={ChevronFirst} label="First position" disabled={atStart} onClick={by(-Infinity)} />
      <IconButton icon={ChevronLeft} label="Previous move" repeats disabled={atStart} onClick={by(-1)} />
      <IconButton icon={ChevronRight} label="Next move" repeats disabled={atEnd} onClick={by(1)} />
      <IconButton icon={ChevronLast} label="Last move" disabled={atEnd} onClick={by(Infinity)} />
      <Pen />
    </div>
  );
}

/** Keeps the current move of a list in view. scrollIntoView would scroll the page too. */
export function useCurrentInView<List extends HTMLElement>(key: unknown[]) {
  const list = useRef<List>(null);
  useEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo({ top: (current?.offsetTop ?? 0) - list.current.clientHeight / 2 });
  }, key);
  return list;
}
