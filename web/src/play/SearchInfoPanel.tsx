import type { Snapshot } from "../api/wire";
import { remembered } from "../app/settings";
import { asSeat } from "../board/seats";
import { colorName } from "../games/contract";
import { compact, mateIn } from "../ui/words";

const MOVES_SHOWN = 6;

const open = remembered("considering", true);

/** The best line of a bot's current search, or of its last one. */
export function SearchInfoPanel({ table }: { table: Snapshot }) {
  const search = table.thought;
  const line = search?.lines[0];
  if (!search || !line) return null;
  const seat = asSeat(search.seat);
  const color = table.frame.colors[seat];
  const percent = Math.round(100 * line.chances);
  const mate = line.mate && mateIn(line.mate);
  return (
    <details
      class="search-info"
      open={open.value}
      onToggle={(event) => {
        open.value = event.currentTarget.open;
      }}
    >
      <summary>
        What {table.players[seat].name}{" "}
        {table.thinking && search.ply === table.frame.ply ? "is considering" : "expected"}
      </summary>
      <div class="chances" aria-hidden="true">
        <div style={{ width: `${color === "black" ? percent : 100 - percent}%` }} />
      </div>
      <p>{line.moves.slice(0, MOVES_SHOWN).join(" ")}</p>
      <p class="note">
        {colorName(color)} {mate || `${percent}%`} · depth {search.depth} · {compact(search.nodes)}{" "}
        {search.nodes === 1 ? "position" : "positions"}
      </p>
    </details>
  );
}
