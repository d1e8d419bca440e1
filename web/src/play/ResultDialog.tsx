import { Plus } from "lucide-preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { SitePlayer, Snapshot } from "../api/wire";
import { guest } from "../app/guest";
import { PlayerBar } from "../board/PlayerBar";
import { SEATS, turnNumber } from "../board/seats";
import { sound } from "../board/sounds";
import { gameUI } from "../games";
import { sceneOf } from "../games/contract";
import { AskForFeedback } from "../site/Feedback";
import { signed } from "../site/words";
import { Button } from "../ui/Button";
import { Dialog, openDialogs } from "../ui/Dialog";
import { counted, sentence } from "../ui/words";
import { PlayAgain } from "./Offers";
import { ReviewButton } from "./ReviewButton";
import type { Session } from "./session";
import { resultTitle } from "./words";

// The dialog waits this long, so that the last move's animation can be seen.
const DELAY_MS = 1500;

interface Props {
  session: Session;
  table: Snapshot;
  flipped: boolean;
  /** The player at this screen, in a game between two people of a site. */
  own?: SitePlayer;
  onNewGame(): void;
}

export function ResultDialog({ session, table, flipped, own, onNewGame }: Props) {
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
  const playtest = table.seats.length > 0 && !table.site?.aborted ? table.setup.playtest : undefined;
  function newGame() {
    setStage("closed");
    onNewGame();
  }
  return (
    <Dialog title={resultTitle(table)} kind="result" onClose={() => setStage("closed")}>
      <p>
        {sentence(table.outcome.reason ?? "")}
        {!table.site?.aborted && `, after ${counted(turnNumber(table.steps.length - 1), "turn")}`}.
        {own?.rating &&
          own.change !== undefined &&
          ` Your rating is now ${own.rating.value + own.change} (${signed(own.change)}).`}
      </p>
      {playtest ? (
        <AskForFeedback id={playtest} />
      ) : (
        <div class="diagram">
          <Picture {...sceneOf(table)} flipped={flipped} />
        </div>
      )}
      {Standing &&
        !playtest &&
        SEATS.map((seat) => (
          <PlayerBar key={seat} place="result" over {...table} player={table.players[seat]} seat={seat} />
        ))}
      <footer>
        <PlayAgain {...{ session, table }} />
        {!guest.value && (
          <>
            <ReviewButton table={table} />
            <Button icon={Plus} onClick={newGame}>
              New game
            </Button>
          </>
        )}
      </footer>
    </Dialog>
  );
}
