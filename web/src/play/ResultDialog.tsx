import { Microscope, Plus } from "lucide-preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Snapshot } from "../api/wire";
import { guest } from "../app/guest";
import { PlayerBar } from "../board/PlayerBar";
import { SEATS, turnNumber } from "../board/seats";
import { sound } from "../board/sounds";
import { gameUI } from "../games";
import { sceneOf } from "../games/contract";
import { Button, LinkButton } from "../ui/Button";
import { Dialog, openDialogs } from "../ui/Dialog";
import { counted, sentence } from "../ui/words";
import { PlayAgain } from "./Offers";
import type { Session } from "./session";
import { resultTitle } from "./words";

// The dialog waits this long, so that the last move's animation can be seen.
const DELAY_MS = 1500;

interface Props {
  session: Session;
  table: Snapshot;
  flipped: boolean;
  onNewGame(): void;
}

export function ResultDialog({ session, table, flipped, onNewGame }: Props) {
  const [stage, setStage] = useState<"waiting" | "due" | "open" | "closed">("waiting");
  useEffect(() => {
    sound("end");
    const timer = setTimeout(() => setStage("due"), DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  const mayOpen = stage === "due" && openDialogs.value === 0;
  useLayoutEffect(() => {
    if (mayOpen) setStage("open");
  }, [mayOpen]);
  if (stage !== "open") return null;
  const { Picture, Standing } = gameUI(table.setup.game);
  function newGame() {
    setStage("closed");
    onNewGame();
  }
  return (
    <Dialog title={resultTitle(table)} kind="result" onClose={() => setStage("closed")}>
      <p>
        {sentence(table.outcome.reason ?? "")}, after {counted(turnNumber(table.steps.length - 1), "turn")}.
      </p>
      <div class="diagram">
        <Picture {...sceneOf(table)} flipped={flipped} />
      </div>
      {Standing &&
        SEATS.map((seat) => (
          <PlayerBar key={seat} place="result" over {...table} player={table.players[seat]} seat={seat} />
        ))}
      <footer>
        <PlayAgain {...{ session, table }} />
        {!guest.value && (
          <>
            <LinkButton icon={Microscope} to={`/library/${table.id}?review`}>
              Review
            </LinkButton>
            <Button icon={Plus} onClick={newGame}>
              New game
            </Button>
          </>
        )}
      </footer>
    </Dialog>
  );
}
