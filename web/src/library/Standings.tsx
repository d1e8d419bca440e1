import { Play, TrendingUp } from "lucide-preact";
import { api } from "../api/client";
import type { GameInfo } from "../api/wire";
import { startLevel } from "../home/plan";
import { Button, LinkButton } from "../ui/Button";
import { toastError } from "../ui/toast";
import { useLoad } from "../ui/useLoad";
import { libraryChanges } from "./changes";

const ROWS = [
  ["won", "Won"],
  ["drawn", "Drawn"],
  ["lost", "Lost"],
] as const;

/** The user's record against each level. */
export function Standings({ games }: { games: GameInfo[] }) {
  const standings = useLoad(api.standings, libraryChanges.value).value;
  return (
    <div class="standings">
      {games.map((game) => {
        const { levels = [], suggested = 1 } = standings?.find((standing) => standing.game === game.id) ?? {};
        const look = (i: number) => (i + 1 === suggested ? "suggested" : undefined);
        return (
          <section key={game.id} class="panel" data-game={game.id}>
            <header>
              <h2>Your record in {game.title}</h2>
              <LinkButton icon={TrendingUp} to={`/progress/${game.id}`}>
                Progress
              </LinkButton>
              <Button look="primary" icon={Play} onClick={() => startLevel(game, suggested).catch(toastError)}>
                Next: level {suggested}
              </Button>
            </header>
            <table>
              <thead>
                <tr>
                  <th scope="col">Level</th>
                  {levels.map((_, i) => (
                    <th key={i} scope="col" class={look(i)}>
                      {i + 1}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {ROWS.map(([score, label]) => (
                  <tr key={score} class={score}>
                    <th scope="row">{label}</th>
                    {levels.map((tally, i) => (
                      <td key={i} class={look(i)}>
                        {tally[score] > 0 ? <b>{tally[score]}</b> : "·"}
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </section>
        );
      })}
    </div>
  );
}
