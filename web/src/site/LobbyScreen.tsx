import { Plus, Trophy } from "lucide-preact";
import { useState } from "preact/hooks";
import { siteApi } from "../api/site";
import type { GameInfo } from "../api/wire";
import { TopBar } from "../app/TopBar";
import { Button, LinkButton } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { useWatching } from "../ui/usePolling";
import { ChallengeDialog } from "./ChallengeDialog";
import { Challenges, Inbox } from "./lists";

export function LobbyScreen({ games }: { games: GameInfo[] }) {
  const { value: listed, error } = useWatching(siteApi.lobby);
  const [offering, setOffering] = useState(false);
  const others = listed?.filter(({ own }) => !own);
  return (
    <>
      <TopBar tab="Lobby" />
      <main class="site lobby">
        <header>
          <h1>Lobby</h1>
          <LinkButton icon={Trophy} to="/leaderboard">
            Leaderboard
          </LinkButton>
          <Button look="primary" icon={Plus} onClick={() => setOffering(true)}>
            Offer a game
          </Button>
        </header>
        <Inbox games={games} all />
        <section>
          <h2>Open games</h2>
          <Failure error={error} />
          {others?.length === 0 && (
            <p class="note">Nobody else is waiting for a game. Offer one, or send a friend a link.</p>
          )}
          <Challenges games={games} challenges={others ?? []} />
        </section>
        {offering && <ChallengeDialog games={games} onClose={() => setOffering(false)} />}
      </main>
    </>
  );
}
