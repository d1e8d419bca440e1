import { siteApi } from "../api/site";
import type { GameInfo, SiteChallenge, SiteOngoing, SitePlayer } from "../api/wire";
import { linkTo } from "../app/router";
import { inbox, isMember } from "../app/site";
import { Button } from "../ui/Button";
import { askToJoin } from "./AccountDialog";
import { goToGame } from "./visit";
import { leftText, ratingText, signed, timeText } from "./words";

export const titleOf = (games: GameInfo[], game: string) => games.find(({ id }) => id === game)?.title ?? game;

export function RatingNote({ player: { rating, change } }: { player: SitePlayer }) {
  if (!rating) return null;
  return (
    <span class="rating-note">
      {ratingText(rating)} {change !== undefined && <b data-gain={change >= 0}>{signed(change)}</b>}
    </span>
  );
}

export function termsOf(games: GameInfo[], challenge: SiteChallenge): string {
  const settings = Object.entries(challenge.settings ?? {}).map(([name, value]) => `${name} ${value}`);
  const stakes = challenge.rated ? "Rated" : challenge.playtest ? "Playtest" : "Casual";
  return [titleOf(games, challenge.game), challenge.rulesName, ...settings, timeText(challenge), stakes].join(" · ");
}

export async function accept({ id }: SiteChallenge) {
  const { table } = await siteApi.accept(id);
  if (table) goToGame(table);
}

interface ChallengesProps {
  games: GameInfo[];
  challenges: SiteChallenge[];
}

export function Challenges({ games, challenges }: ChallengesProps) {
  return (
    <ul class="entries">
      {challenges.map((challenge) => {
        const { id, own, to, listed, from, rated } = challenge;
        return (
          <li key={id} class="panel">
            <a {...linkTo(`/challenge/${id}`)}>
              <b>
                {own ? (to ? `To ${to}` : listed ? "In the lobby" : "By a link") : from.name}{" "}
                {!own && <RatingNote player={from} />}
              </b>
              <span class="note">{termsOf(games, challenge)}</span>
            </a>
            {(own || to) && (
              <Button look="quiet" onClick={() => siteApi.withdraw(id)}>
                {own ? "Withdraw" : "Decline"}
              </Button>
            )}
            {rated && !isMember.value && <Button onClick={() => askToJoin()}>Sign up to accept</Button>}
            {!own && (isMember.value || !rated) && (
              <Button look="primary" onClick={() => accept(challenge)}>
                Accept
              </Button>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Games({ games, title, ongoing }: { games: GameInfo[]; title: string; ongoing: SiteOngoing[] }) {
  if (ongoing.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ul class="entries">
        {ongoing.map(({ id, game, opponent, rated, live, leftMs = 0 }) => (
          <li key={id} class="panel">
            <a {...linkTo(`/game/${id}`)}>
              <b>Against {opponent}</b>
              <span class="note">
                {titleOf(games, game)} · {rated ? "Rated" : "Casual"} · {live ? "Live now" : `${leftText(leftMs)} left`}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** What waits for the visitor. With `all`, also what they are waiting for. */
export function Inbox({ games, all }: { games: GameInfo[]; all?: boolean }) {
  const { games: ongoing, challenges } = inbox.value;
  const section = (title: string, challenges: SiteChallenge[]) =>
    challenges.length > 0 && (
      <section>
        <h2>{title}</h2>
        <Challenges {...{ games, challenges }} />
      </section>
    );
  return (
    <div class="inbox">
      <Games {...{ games }} title="Your live game" ongoing={ongoing.filter(({ live }) => live)} />
      <Games {...{ games }} title="Your turn" ongoing={ongoing.filter(({ yourTurn }) => yourTurn)} />
      {section(
        "Challenges for you",
        challenges.filter(({ own }) => !own),
      )}
      {all && (
        <Games {...{ games }} title="Their turn" ongoing={ongoing.filter(({ live, yourTurn }) => !live && !yourTurn)} />
      )}
      {all &&
        section(
          "Your offers",
          challenges.filter(({ own }) => own),
        )}
    </div>
  );
}
