import type { Snapshot } from "../api/wire";
import { remembered } from "../app/settings";
import { asSeat } from "../board/seats";
import { colorName } from "../games/contract";
import { compact, mateIn } from "../ui/words";

const MOVES_SHOWN = 6;

const open = remembered("considering", true);

/** What an engine is considering, or last considered. */
export function Considering({ table }: { table: Snapshot }) {
  const { thought } = table;
  const line = thought?.lines[0];
  if (!thought || !line) return null;
  const seat = asSeat(thought.seat);
  const color = table.frame.colors[seat];
  const percent = Math.round(100 * line.chances);
  const mate = line.mate && mateIn(line.mate);
  return (
    <details
      class="considering"
      open={open.value}
      onToggle={(event) => {
        open.value = event.currentTarget.open;
      }}
    >
      <summary>
        What {table.players[seat].name}{" "}
        {table.thinking && thought.ply === table.frame.ply ? "is considering" : "expected"}
      </summary>
      <div class="chances" aria-hidden="true">
        <div style={{ width: `${color === "black" ? percent : 100 - percent}%` }} />
      </div>
      <p>{line.moves.slice(0, MOVES_SHOWN).join(" ")}</p>
      <p class="note">
        {colorName(color)} {mate || `${percent}%`} · depth {thought.depth} · {compact(thought.nodes)}{" "}
        {thought.nodes === 1 ? "position" : "positions"}
      </p>
    </details>
  );
}
