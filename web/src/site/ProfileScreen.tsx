import { Swords } from "lucide-preact";
import { useState } from "preact/hooks";
import { siteApi } from "../api/site";
import type { GameInfo, SiteRatedGame } from "../api/wire";
import { linkTo } from "../app/router";
import { me } from "../app/site";
import { DeadEnd, TopBar } from "../app/TopBar";
import { Button } from "../ui/Button";
import { useLoad } from "../ui/useLoad";
import { counted, dateAndTime } from "../ui/words";
import { ChallengeDialog } from "./ChallengeDialog";
import { titleOf } from "./lists";
import { ratingText, signed } from "./words";

const month = new Intl.DateTimeFormat("en", { month: "long", year: "numeric" }).format;

const resultOf = ({ score }: SiteRatedGame) => (score === 1 ? "Won" : score === 0 ? "Lost" : "Drew");

export function ProfileScreen({ name, games }: { name: string; games: GameInfo[] }) {
  const { value: profile, ...failure } = useLoad(() => siteApi.profile(name), name);
  const [challenging, setChallenging] = useState(false);
  if (failure.error) return <DeadEnd title="This profile cannot be shown" {...failure} />;
  if (!profile) return <TopBar />;
  return (
    <>
      <TopBar tab={profile.name} />
      <main class="site">
        <header>
          <h1>{profile.name}</h1>
          {profile.name !== me.value?.name && !profile.banned && (
            <Button look="primary" icon={Swords} onClick={() => setChallenging(true)}>
              Challenge
            </Button>
          )}
        </header>
        <p class="note">{profile.banned ? "Banned." : `A member since ${month(profile.sinceMs)}.`}</p>
        <div class="columns">
          {games.map(({ id, title }) => {
            const rating = profile.ratings[id];
            return (
              <section key={id} class="panel">
                <h2>{title}</h2>
                <p class="big-number">{rating ? ratingText(rating) : "Unrated"}</p>
                {rating && (
                  <p class="note">
                    ± {rating.margin}, after {counted(rating.games, "rated game")}
                    {rating.provisional && ". It is provisional"}
                  </p>
                )}
              </section>
            );
          })}
        </div>
        {profile.games.length > 0 && (
          <section>
            <h2>Last rated games</h2>
            <ul class="entries">
              {profile.games.map((game) => (
                <li key={game.id} class="panel">
                  <a {...linkTo(`/game/${game.id}`)}>
                    <b>
                      {resultOf(game)} against {game.opponent}
                    </b>
                    <span class="note">
                      {titleOf(games, game.game)} · {signed(game.change)}, to {game.rating} · {dateAndTime(game.atMs)}
                    </span>
                  </a>
                </li>
              ))}
            </ul>
          </section>
        )}
        {challenging && <ChallengeDialog games={games} to={profile.name} onClose={() => setChallenging(false)} />}
      </main>
    </>
  );
}
