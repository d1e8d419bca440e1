import { BookOpen, ChartColumn, Play, Users } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import { siteApi } from "../api/site";
import type { GameInfo, Playtest } from "../api/wire";
import { linkTo } from "../app/router";
import { DeadEnd, TopBar } from "../app/TopBar";
import { gameUI } from "../games";
import { Diagram } from "../games/Diagram";
import { ManualDialog } from "../games/ManualDialog";
import { startGame } from "../home/plan";
import { Boards } from "../lab/Boards";
import { Button, LinkButton } from "../ui/Button";
import { Sliders } from "../ui/fields";
import { useLoad } from "../ui/useLoad";
import { sentence } from "../ui/words";
import { ChallengeDialog } from "./ChallengeDialog";
import { Feedback } from "./Feedback";

export function PlaytestScreen({ id, games }: { id: string; games: GameInfo[] }) {
  const { value: playtest, ...failure } = useLoad(() => siteApi.playtest(id), id);
  const game = games.find(({ id }) => id === playtest?.game);
  if (failure.error) return <DeadEnd title="This playtest cannot be shown" {...failure} />;
  if (!playtest || !game) return <TopBar />;
  const { name, version, designer, earlierName, changes, boards, text } = playtest;
  return (
    <>
      <TopBar tab={`Playtest: ${name}`} />
      <main class="site playtest">
        <header>
          <h1>
            <bdi>{name}</bdi> <span class="note">version {version}</span>
          </h1>
          {playtest.own && (
            <LinkButton icon={ChartColumn} to={`/playtests/${id}`}>
              Results
            </LinkButton>
          )}
        </header>
        <p>
          {designer} asks you to try these rules for {game.title}, and to say what you think.
        </p>
        {playtest.played && (
          <section class="panel">
            <Feedback playtest={playtest} />
          </section>
        )}
        <div class="columns">
          <section class="panel">
            <h2>
              What differs from <bdi>{earlierName}</bdi>
            </h2>
            {changes.length === 0 && <p>Nothing but the name.</p>}
            <ul class="changes">
              {changes.map((change) => (
                <li key={change}>{sentence(change)}.</li>
              ))}
            </ul>
            {boards ? (
              <div class="boards">
                <Boards game={game.id} boards={boards} />
              </div>
            ) : (
              <Diagram Picture={gameUI(game.id).Picture} gameRef={{ game: game.id, ruleText: text }} />
            )}
          </section>
          <TryIt {...{ game, playtest }} />
        </div>
      </main>
    </>
  );
}

function TryIt({ game, playtest }: { game: GameInfo; playtest: Playtest }) {
  const [dialog, setDialog] = useState<"friend" | "manual">();
  const levels = game.bots.find(({ name }) => name === "level")?.options?.slice(0, 1) ?? [];
  const [{ level }, setValues] = useState<Record<string, number>>({ level: levels[0]?.default ?? 1 });
  const gameRef = { game: game.id, ruleText: playtest.text };
  const preview = useLoad(() => api.preview(gameRef), playtest.id).value;
  const close = () => setDialog(undefined);
  const playBot = () =>
    startGame({ game: game.id, playtest: playtest.id, bots: ["", `level:${level}`], shuffle: true });
  return (
    <section class="panel">
      <h2>Try it</h2>
      <Sliders options={levels} values={{ level: level ?? 1 }} onChange={setValues} />
      <div class="row">
        <Button look="primary" icon={Play} onClick={playBot}>
          Play a bot
        </Button>
        <Button icon={Users} onClick={() => setDialog("friend")}>
          Play a friend
        </Button>
        <Button icon={BookOpen} onClick={() => setDialog("manual")}>
          All rules
        </Button>
      </div>
      <a {...linkTo(`/learn/${game.id}`)}>New to {game.title}? Learn it in two minutes</a>
      <p class="note">{playtest.designer} will see the games that you finish here, and your name.</p>
      {dialog === "friend" && <ChallengeDialog games={[game]} opponent="link" playtest={playtest} onClose={close} />}
      {dialog === "manual" && preview && <ManualDialog rules={preview.rules} gameRef={gameRef} onClose={close} />}
    </section>
  );
}
