import { api } from "../api/client";
import { Home } from "../home/Home";
import { PlayScreen } from "../play/PlayScreen";
import { Confirmation } from "../ui/confirm";
import { Toast } from "../ui/toast";
import { useLoad } from "../ui/useLoad";
import { path } from "./router";
import { DeadEnd } from "./TopBar";

export function App() {
  const games = useLoad(api.games, "games");
  const tableId = path.value.match(/^\/game\/(\w+)$/)?.[1];
  if (games.error) return <DeadEnd title="Quarrel is not answering" text={games.error} />;
  if (!games.value) return null;
  return (
    <>
      {tableId ? <PlayScreen key={tableId} id={tableId} games={games.value} /> : <Home games={games.value} />}
      <Confirmation />
      <Toast />
    </>
  );
}
