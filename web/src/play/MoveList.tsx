import type { Snapshot } from "../api/wire";
import { MoveBar, useCurrentInView } from "../board/MoveBar";
import { range } from "../games/grid";
import type { Session } from "./session";

export function MoveList({ session, table, ply }: { session: Session; table: Snapshot; ply: number }) {
  const { steps } = table;
  const list = useCurrentInView<HTMLOListElement>([ply, steps.length]);
  function typed(move: string) {
    if (session.premoveColor.value) session.premove.value = move;
    else session.move(move);
  }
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
                tabIndex={Math.max(Math.min(ply, steps.length), 1) === 2 * turn + i + 1 ? 0 : -1}
                onClick={() => session.browse(2 * turn + i + 1)}
              >
                {move}
              </button>
            ))}
          </li>
        ))}
      </ol>
      <MoveBar
        atStart={ply === 0}
        atEnd={ply >= steps.length}
        onStep={(by) => session.step(by)}
        onMove={table.seats.length > 0 ? typed : undefined}
      />
    </section>
  );
}
