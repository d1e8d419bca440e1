import { BookOpen, Flag, GraduationCap, Play, SlidersHorizontal } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameInfo } from "../api/wire";
import { linkTo } from "../app/router";
import { onSite } from "../app/site";
import { TopBar } from "../app/TopBar";
import { gameUI } from "../games";
import { sceneOf } from "../games/contract";
import { ManualDialog } from "../games/ManualDialog";
import { libraryChanges } from "../library/changes";
import { ChallengeDialog } from "../site/ChallengeDialog";
import { Inbox } from "../site/lists";
import { Button } from "../ui/Button";
import { toastError } from "../ui/toast";
import { useLoad } from "../ui/useLoad";
import { NewGameDialog } from "./NewGameDialog";
import { describePlan, hasPlayed, planFor, startPlan, withKnownRules } from "./plan";
import { Resume } from "./Resume";
import "./home.css";

export function Home({ games }: { games: GameInfo[] }) {
  return (
    <>
      <TopBar />
      <main class="home">
        <header>
          <h1>Pick your quarrel</h1>
          <p>Two board games with no dice and nothing hidden.</p>
        </header>
        {onSite && <Inbox games={games} />}
        <div class="game-cards">
          {games.map((game) => (
            <GameCard key={game.id} game={game} />
          ))}
        </div>
        <Resume />
      </main>
    </>
  );
}

function GameCard({ game }: { game: GameInfo }) {
  const { tagline, designer, showcase, alternative, Picture } = gameUI(game.id);
  const preview = useLoad(() => api.preview(showcase), game.id).value;
  const [dialog, setDialog] = useState<"options" | "invite" | "manual">();
  const close = () => setDialog(undefined);
  const last = planFor(game);
  const loadRules = async () => (last.saved ? api.ruleSets() : undefined);
  const ruleSets = useLoad(loadRules, [last.saved, libraryChanges.value]).value;
  const plan = withKnownRules(game, last, ruleSets);
  const play = () => startPlan(game, plan).catch(toastError);
  const offered = hasPlayed(game) ? undefined : game.ruleSets.find(({ id }) => id === alternative?.rules);
  return (
    <article class="game-card panel" data-game={game.id}>
      <button type="button" class="diagram" tabIndex={-1} aria-hidden="true" onClick={play}>
        {preview && <Picture {...sceneOf(preview)} />}
      </button>
      {!hasPlayed(game) && (
        <a class="welcome" {...linkTo(`/learn/${game.id}`)}>
          <GraduationCap aria-hidden="true" size={18} /> New to {game.title}? Learn it in two minutes
        </a>
      )}
      <h2>
        {game.title} <span class="note">by {designer}</span>
      </h2>
      <p>{tagline}</p>
      {offered && (
        <p class="alternative note">
          <Button icon={Flag} onClick={() => startPlan(game, plan, { gameRef: { game: game.id, rules: offered.id } })}>
            Play {offered.name}
          </Button>
          {alternative?.pitch}
        </p>
      )}
      <div class="actions">
        <Button look="primary" icon={Play} onClick={play}>
          Play {game.title}
        </Button>
        <Button icon={SlidersHorizontal} onClick={() => setDialog("options")}>
          Options
        </Button>
        <Button icon={BookOpen} onClick={() => setDialog("manual")}>
          Rules
        </Button>
      </div>
      <footer>
        <p class="note">
          {describePlan(game, plan)}
          {plan.saved !== last.saved && ` (${last.saved} has been deleted or renamed)`}
        </p>
        <a {...linkTo(`/learn/${game.id}`)}>Learn {game.title}</a>
        <a {...linkTo(`/course/${game.id}`)}>Practice</a>
        <button type="button" onClick={() => setDialog("invite")}>
          {onSite ? "Challenge" : "Invite"}
        </button>
        <a {...linkTo(`/analysis/${game.id}`)}>Analysis board</a>
      </footer>
      {dialog === "options" && <NewGameDialog game={game} onClose={close} />}
      {dialog === "invite" && onSite && <ChallengeDialog games={[game]} opponent="link" onClose={close} />}
      {dialog === "invite" && !onSite && <NewGameDialog game={game} mode="friend" onClose={close} />}
      {dialog === "manual" && preview && <ManualDialog rules={preview.rules} gameRef={showcase} onClose={close} />}
    </article>
  );
}
