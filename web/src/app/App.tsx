import { useEffect } from "preact/hooks";
import { AnalysisBoard, StoredGame } from "../analysis/AnalysisScreen";
import { api } from "../api/client";
import type { GameInfo } from "../api/wire";
import { Home } from "../home/Home";
import { EditorScreen } from "../lab/EditorScreen";
import { LabScreen } from "../lab/LabScreen";
import { PrintScreen } from "../lab/PrintScreen";
import { StudyScreen } from "../lab/StudyScreen";
import { LearnScreen } from "../learn/LearnScreen";
import { DeletedScreen } from "../library/DeletedScreen";
import { Importer } from "../library/Importer";
import { LibraryScreen } from "../library/LibraryScreen";
import { PlayScreen } from "../play/PlayScreen";
import { RematchNotice } from "../play/RematchNotice";
import { CourseScreen } from "../practice/CourseScreen";
import { ProgressScreen } from "../practice/ProgressScreen";
import { PuzzleScreen } from "../practice/PuzzleScreen";
import { Joining } from "../site/AccountDialog";
import { siteScreen } from "../site/screens";
import { arrive, stayInTouch } from "../site/visit";
import { Confirmation } from "../ui/confirm";
import { Toast } from "../ui/toast";
import { useLoad } from "../ui/useLoad";
import { guest } from "./guest";
import { path } from "./router";
import { onSite } from "./site";
import { DeadEnd } from "./TopBar";

export function App() {
  const visit = guest.value;
  return (
    <>
      {visit ? <PlayScreen key={visit.code + visit.token.value} id={visit.code} games={[]} /> : <HostScreens />}
      <Confirmation />
      <Toast />
    </>
  );
}

async function loadGames() {
  const [games] = await Promise.all([api.games(), onSite && arrive()]);
  return games;
}

function HostScreens() {
  const games = useLoad(loadGames, "games");
  const hasArrived = onSite && games.value !== undefined;
  useEffect(() => (hasArrived ? stayInTouch() : undefined), [hasArrived]);
  if (games.error) return <DeadEnd title="Quarrel is not answering" {...games} />;
  if (!games.value) return null;
  return (
    <>
      <Screen games={games.value} />
      <Importer games={games.value} />
      {onSite ? <Joining /> : <RematchNotice />}
    </>
  );
}

function Screen({ games }: { games: GameInfo[] }) {
  const [, screen, name] = path.value.split("/");
  const game = games.find(({ id }) => id === name);
  if (!screen) return <Home games={games} />;
  if (screen === "game" && name) return <PlayScreen key={name} id={name} games={games} />;
  if (screen === "library")
    return name ? <StoredGame key={name} id={name} games={games} /> : <LibraryScreen games={games} />;
  if (screen === "analysis" && game) return <AnalysisBoard game={game} />;
  if (screen === "lab") return game ? <EditorScreen key={name} game={game} /> : <LabScreen games={games} />;
  if (screen === "studies" && name) return <StudyScreen key={name} id={name} games={games} />;
  if (screen === "print") return <PrintScreen />;
  if (screen === "deleted") return <DeletedScreen />;
  if (screen === "course" && game) return <CourseScreen key={name} game={game} />;
  if (screen === "puzzles" && game) return <PuzzleScreen key={name} game={game} />;
  if (screen === "progress" && game) return <ProgressScreen key={name} {...{ game, games }} />;
  if (screen === "learn" && game) return <LearnScreen key={name} game={game} />;
  const ofSite = onSite && siteScreen(screen, name, games);
  return ofSite || <DeadEnd title="There is no such page" error="The address may have been cut short." />;
}
