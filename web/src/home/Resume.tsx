import { Trash2 } from "lucide-preact";
import { api } from "../api/client";
import type { Snapshot } from "../api/wire";
import { linkTo } from "../app/router";
import { turnNumber } from "../board/seats";
import { gameUI } from "../games";
import { sceneOf } from "../games/contract";
import { deleteGames, libraryChanges } from "../library/changes";
import { headline } from "../play/words";
import { IconButton } from "../ui/Button";
import { usePolling } from "../ui/usePolling";

/** Whether a game can change while nobody at this screen plays it. */
const goesOnUnseen = ({ clocks, thinking, invitation }: Snapshot) => clocks?.running || thinking || invitation?.taken;

export function Resume() {
  const tables = usePolling(api.tables, (tables) => tables.some(goesOnUnseen), libraryChanges.value).value ?? [];
  if (tables.length === 0) return null;
  return (
    <section class="resume">
      <h2>Games in progress</h2>
      <ul>
        {tables.map((table) => {
          const { Picture } = gameUI(table.setup.game);
          return (
            <li key={table.id} class="panel">
              <a {...linkTo(`/game/${table.id}`)}>
                <div class="diagram">
                  <Picture {...sceneOf(table)} />
                </div>
                <div>
                  <h3>
                    {table.rules.title} · {table.rules.name}
                  </h3>
                  <p class="note">{table.players.map(({ name }) => name).join(" against ")}</p>
                  <p class="note">
                    Turn {turnNumber(table.frame.ply)} · {headline(table, table.frame)}
                  </p>
                </div>
              </a>
              <IconButton icon={Trash2} label="Delete this game" onClick={() => deleteGames({ id: table.id })} />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
