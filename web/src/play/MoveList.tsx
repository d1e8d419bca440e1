import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Snapshot } from "../api/wire";
import { range } from "../games/grid";
import { IconButton } from "../ui/Button";
import type { Session } from "./session";

const STEP_KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

function useStepKeys(session: Session) {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const by = STEP_KEYS[event.key];
      const taken = event.altKey || event.target instanceof HTMLInputElement || document.querySelector("dialog[open]");
      if (by === undefined || taken) return;
      event.preventDefault();
      session.step(by);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [session]);
}

export function MoveList({ session, table, ply }: { session: Session; table: Snapshot; ply: number }) {
  const { steps } = table;
  const list = useRef<HTMLOListElement>(null);
  useStepKeys(session);
  useEffect(() => {
    // scrollIntoView would scroll the page too.
    const current = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    if (current) list.current?.scrollTo({ top: current.offsetTop - list.current.clientHeight / 2 });
  }, [ply, steps.length]);

  const atStart = ply === 0;
  const atEnd = ply >= steps.length;
  return (
    <section class="moves" aria-label="Moves">
      <ol ref={list}>
        {range(Math.ceil(steps.length / 2)).map((turn) => (
          <li key={turn}>
            <span class="note">{turn + 1}</span>
            {steps.slice(2 * turn, 2 * turn + 2).map(({ move, text, color }, i) => (
              <button
                key={2 * turn + i}
                type="button"
                class={color}
                title={text}
                aria-current={ply === 2 * turn + i + 1}
                onClick={() => session.browse(2 * turn + i + 1)}
              >
                {move}
              </button>
            ))}
          </li>
        ))}
      </ol>
      <div class="stepper">
        <IconButton icon={ChevronFirst} label="First position" disabled={atStart} onClick={() => session.browse(0)} />
        <IconButton icon={ChevronLeft} label="Previous move" disabled={atStart} onClick={() => session.step(-1)} />
        <IconButton icon={ChevronRight} label="Next move" disabled={atEnd} onClick={() => session.step(1)} />
        <IconButton icon={ChevronLast} label="Last move" disabled={atEnd} onClick={() => session.browse(Infinity)} />
      </div>
    </section>
  );
}
