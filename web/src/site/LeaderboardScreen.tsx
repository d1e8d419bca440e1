import { siteApi } from "../api/site";
import type { GameInfo } from "../api/wire";
import { linkTo } from "../app/router";
import { TopBar } from "../app/TopBar";
import { Failure } from "../ui/Failure";
import { useLoad } from "../ui/useLoad";
import { ratingText } from "./words";

export function LeaderboardScreen({ games }: { games: GameInfo[] }) {
  return (
    <>
      <TopBar tab="Leaderboard" />
      <main class="site">
        <h1>Leaderboard</h1>
        <div class="columns">
          {games.map((game) => (
            <Ranking key={game.id} game={game} />
          ))}
        </div>
        <p class="note">
          Everyone starts at 1500. A rating with a question mark is provisional, and is listed last until it has
          settled. These ratings are not on the scale of the bots' levels.
        </p>
      </main>
    </>
  );
}

function Ranking({ game }: { game: GameInfo }) {
  const { value: players, ...failure } = useLoad(() => siteApi.leaderboard(game.id), game.id);
  return (
    <section class="panel">
      <h2>{game.title}</h2>
      <Failure {...failure} />
      {players?.length === 0 && <p class="note">No rated game has been played yet.</p>}
      {!!players?.length && (
        <table>
          <thead>
            <tr>
              <th>Player</th>
              <th>Rating</th>
              <th>Games</th>
            </tr>
          </thead>
          <tbody>
            {players.map(({ name, rating }, i) => (
              <tr key={name}>
                <th>
                  {!rating?.provisional && `${i + 1}. `}
                  <a {...linkTo(`/players/${name}`)}>{name}</a>
                </th>
                <td>{rating && ratingText(rating)}</td>
                <td>{rating?.games}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
