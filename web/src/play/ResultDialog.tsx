import { Plus, RotateCcw } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Snapshot } from "../api/wire";
import { gameUI } from "../games";
import { sceneOf } from "../games/Diagram";
import { startGame } from "../home/plan";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { sentence, toastError } from "../ui/toast";
import { PlayerBar } from "./PlayerBar";
import { resultTitle, SEATS, turnNumber } from "./words";

// Long enough to see the last move land.
const DELAY_MS = 1500;

export function PlayAgain({ table }: { table: Snapshot }) {
  return (
    <Button look="primary" icon={RotateCcw} autofocus onClick={() => startGame(table.setup).catch(toastError)}>
      Play Again
    </Button>
  );
}

export function ResultDialog({ table, onNewGame }: { table: Snapshot; onNewGame(): void }) {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setOpen(true), DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!open) return null;
  const { Picture, Standing } = gameUI(table.setup.game);
  function newGame() {
    setOpen(false);
    onNewGame();
  }
  return (
    <Dialog title={resultTitle(table)} kind="result" onClose={() => setOpen(false)}>
      <p>
        {sentence(table.outcome.reason ?? "")}, on turn {turnNumber(Math.max(table.steps.length - 1, 0))}.
      </p>
      <div class="diagram">
        <Picture {...sceneOf(table)} />
      </div>
      {Standing &&
        SEATS.map((seat) => <PlayerBar key={seat} place="result" scene={sceneOf(table)} {...{ table, seat }} />)}
      <footer>
        <PlayAgain table={table} />
        <Button icon={Plus} onClick={newGame}>
          New game
        </Button>
      </footer>
    </Dialog>
  );
}
