import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameInfo, Snapshot } from "../api/wire";
import { linkTo } from "../app/router";
import { gameUI } from "../games";
import { sceneOf } from "../games/Diagram";
import { confirmGivingUp } from "../play/Controls";
import { headline, turnNumber } from "../play/words";
import { IconButton } from "../ui/Button";
import { toastError } from "../ui/toast";
import { useLoad } from "../ui/useLoad";

export function Resume({ games }: { games: GameInfo[] }) {
  const [lastRemoved, setLastRemoved] = useState("");
  const tables = useLoad(api.tables, lastRemoved).value ?? [];
  async function giveUp({ id }: Snapshot) {
    if (await confirmGivingUp()) await api.remove(id).then(() => setLastRemoved(id), toastError);
  }
  if (tables.length === 0) return null;
  return (
    <section class="resume">
      <h2>Games in progress</h2>
      <ul>
        {tables.map((table) => {
          const { Picture } = gameUI(table.setup.game);
          const title = games.find(({ id }) => id === table.setup.game)?.title;
          return (
            <li key={table.id} class="panel">
              <a {...linkTo(`/game/${table.id}`)}>
                <div class="diagram">
                  <Picture {...sceneOf(table)} />
                </div>
                <div>
                  <h3>
                    {title} · {table.rules.name}
                  </h3>
                  <p class="note">{table.players.map(({ name }) => name).join(" against ")}</p>
                  <p class="note">
                    Turn {turnNumber(table.frame.ply)} · {headline(table, table.frame)}
                  </p>
                </div>
              </a>
              <IconButton icon={X} label="Give up this game" onClick={() => giveUp(table)} />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
