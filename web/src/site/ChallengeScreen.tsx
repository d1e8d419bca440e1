import { useEffect } from "preact/hooks";
import { hasCode } from "../api/request";
import { siteApi } from "../api/site";
import type { GameInfo, SiteChallenge } from "../api/wire";
import { linkTo, replaceAddress } from "../app/router";
import { isMember } from "../app/site";
import { DeadEnd, TopBar } from "../app/TopBar";
import { gameUI } from "../games";
import { Diagram } from "../games/Diagram";
import { QRCode } from "../play/Invitation";
import { Button, LinkButton } from "../ui/Button";
import { Failure, useAttempt } from "../ui/Failure";
import { CopyField } from "../ui/fields";
import { useLoad } from "../ui/useLoad";
import { useWatching } from "../ui/usePolling";
import { JoinButtons } from "./AccountDialog";
import { accept, RatingNote, termsOf } from "./lists";
import { goToGame } from "./visit";

const nullIfGone = (error: unknown) => (hasCode(error, "not_found") ? null : Promise.reject(error));

export function ChallengeScreen({ id, games }: { id: string; games: GameInfo[] }) {
  const { value: challenge, error } = useWatching(() => siteApi.challenge(id).catch(nullIfGone));
  const table = challenge?.playing ? challenge.table : undefined;
  useEffect(() => {
    if (table) goToGame(table);
  }, [table]);
  const toLobby = (
    <LinkButton look="primary" to="/lobby">
      Go to the lobby
    </LinkButton>
  );
  if (challenge === null)
    return (
      <DeadEnd title="This challenge is over" error="It has been withdrawn or declined, or it has run out.">
        {toLobby}
      </DeadEnd>
    );
  if (!challenge)
    return error ? (
      <DeadEnd title="This challenge cannot be shown" error={error}>
        <div class="row">{isMember.value ? toLobby : <JoinButtons />}</div>
      </DeadEnd>
    ) : (
      <TopBar />
    );
  const { own, to, from, seat, playtest } = challenge;
  const color =
    seat === undefined ? "Chance decides the colors" : `You play ${(seat === 0) === own ? "Black" : "White"}`;
  return (
    <>
      <TopBar tab={own ? "Waiting for an opponent" : `${from.name} offers a game`} />
      <main class="site narrow challenge-screen">
        <h1>
          {own ? `Waiting for ${to ?? "an opponent"}` : `${from.name} offers a game`}{" "}
          {!own && <RatingNote player={from} />}
        </h1>
        <section class="panel">
          <Board challenge={challenge} />
          <p>
            {termsOf(games, challenge)}
            <br />
            <span class="note">{color}.</span>{" "}
            {playtest && <a {...linkTo(`/playtest/${playtest}`)}>See what differs</a>}
          </p>
          {playtest && <p class="note">The designer of these rules will see this game.</p>}
          <Failure error={error} />
          {own ? <Waiting challenge={challenge} /> : <Answering challenge={challenge} />}
        </section>
      </main>
    </>
  );
}

function Board({ challenge: { game, rules, settings, ruleText, playtest } }: { challenge: SiteChallenge }) {
  const published = useLoad(async () => (playtest ? siteApi.playtest(playtest) : undefined), playtest).value;
  const gameRef = published ? { game, ruleText: published.text } : { game, rules, settings, ruleText };
  return <Diagram Picture={gameUI(game).Picture} gameRef={gameRef} />;
}

function Waiting({ challenge: { id, to, listed, clock } }: { challenge: SiteChallenge }) {
  const link = `${location.origin}/challenge/${id}`;
  async function withdraw() {
    await siteApi.withdraw(id);
    replaceAddress("/lobby");
  }
  return (
    <>
      {!to && !listed && <QRCode text={link} />}
      <CopyField label={listed ? "It is in the lobby, and you can also send its link" : "Link to send"} value={link} />
      <p class="note">
        {clock
          ? "Keep a page of this site open. You are taken to the game as soon as it is accepted."
          : "You can leave. Once it is accepted, you will find the game in the lobby."}
      </p>
      <Button onClick={withdraw}>Withdraw</Button>
    </>
  );
}

function Answering({ challenge }: { challenge: SiteChallenge }) {
  const { error, attempt } = useAttempt();
  const { id, table, rated, away, from, to } = challenge;
  if (table)
    return (
      <p class="prompt advice">
        <span>Someone else has accepted it.</span>
        <LinkButton look="primary" to={`/game/${table}`}>
          Watch
        </LinkButton>
      </p>
    );
  if (rated && !isMember.value)
    return (
      <>
        <p class="prompt advice">A rated game is for members.</p>
        <div class="row">
          <JoinButtons />
        </div>
      </>
    );
  return (
    <>
      {away && <p class="prompt">{from.name} is not on the site now. You can accept once they are back.</p>}
      <Failure error={error} />
      <div class="row">
        {to && <Button onClick={() => siteApi.withdraw(id).then(() => replaceAddress("/lobby"))}>Decline</Button>}
        <Button look="primary" disabled={away} onClick={() => attempt(() => accept(challenge))}>
          Accept
        </Button>
      </div>
    </>
  );
}
