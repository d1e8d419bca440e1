import type { Snapshot } from "../api/wire";
import { MoveBar, useCurrentInView, type WarningOf } from "../board/MoveBar";
import { range } from "../games/grid";
import type { Session } from "./session";

interface Props {
  session: Session;
  table: Snapshot;
  ply: number;
  warningOf: WarningOf;
}

export function MoveList({ session, table, ply, warningOf }: Props) {
  const { steps } = table;
  const list = useCurrentInView<HTMLOListElement>([ply, steps.length]);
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
        warningOf={warningOf}
        onMove={table.seats.length > 0 ? (text) => session.enter(text) : undefined}
      />
    </section>
  );
}
