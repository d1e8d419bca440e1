import {
  Eye,
  Flag,
  Handshake,
  Lightbulb,
  Microscope,
  Pause,
  Play,
  RefreshCw,
  Share2,
  StepForward,
  Undo2,
  UserPlus,
  X,
} from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Snapshot } from "../api/wire";
import { guest } from "../app/guest";
import { onSite } from "../app/site";
import { otherSeat, seatOf } from "../board/seats";
import { colorName } from "../games/contract";
import { Button, LinkButton } from "../ui/Button";
import { confirm, withdrawQuestion } from "../ui/confirm";
import { Choice } from "../ui/fields";
import { toast } from "../ui/toast";
import { ReviewButton } from "./ReviewButton";
import type { Strategy } from "./Strategy";
import type { Session } from "./session";
import { betweenTwo, isOver, loneSeat, mayUseEngine, onlyBots } from "./table";
import type { Hint } from "./useHint";

interface Props {
  session: Session;
  table: Snapshot;
}

const PACES = [
  [1500, "Slow"],
  [600, "Normal"],
  [120, "Fast"],
] as const;

interface ControlsProps extends Props {
  strategy: Strategy;
  hint: Hint;
  onFlip(): void;
  onOpen(dialog: "share" | "invite"): void;
}

export function Controls({ session, table, strategy, hint, onFlip, onOpen }: ControlsProps) {
  const watching = onlyBots(table);
  const seated = table.seats.length > 0;
  return (
    <section class="controls" aria-label="Controls">
      <div class="tools">
        {(seated || watching) && !table.site?.rated && (
          <Button
            look="tool"
            icon={Undo2}
            disabled={!table.canUndo || table.undoOffer !== undefined}
            repeats={watching}
            onClick={() => session.undo()}
          >
            {betweenTwo(table) ? "Takeback" : "Undo"}
          </Button>
        )}
        {seated && !betweenTwo(table) && (
          <Button look="tool" icon={Lightbulb} disabled={!session.canMove.value || hint.asked > 1} onClick={hint.ask}>
            {hint.asked > 0 ? "Show move" : "Hint"}
          </Button>
        )}
        {watching && <Playback {...{ session, table }} />}
        {seated && !(table.site && isOver(table)) && <Endings {...{ session, table }} />}
        <Button look="tool" icon={RefreshCw} onClick={onFlip}>
          Flip
        </Button>
        {mayUseEngine(table) && (
          <>
            <Button look="tool" icon={Eye} pressed={strategy.shown} onClick={strategy.toggle}>
              Show Strategy
            </Button>
            {isOver(table) ? (
              <ReviewButton table={table} look="tool" />
            ) : (
              <LinkButton look="tool" icon={Microscope} to={`/library/${table.id}?ply=${session.frame.value?.ply}`}>
                Analyze
              </LinkButton>
            )}
          </>
        )}
        {table.invitation && !guest.value && !onSite && (
          <Button look="tool" icon={UserPlus} onClick={() => onOpen("invite")}>
            Invite
          </Button>
        )}
        <Button look="tool" icon={Share2} onClick={() => onOpen("share")}>
          Share
        </Button>
      </div>
      {watching && (
        <Choice
          label="Speed"
          value={table.paceMs}
          choices={PACES}
          onChange={(paceMs) => session.send("playback", { paceMs })}
        />
      )}
    </section>
  );
}

function Playback({ session, table }: Props) {
  const { paused } = table;
  const playback = (body: { paused?: boolean; step?: boolean }) => () => session.send("playback", body);
  return (
    <>
      <Button look="tool" icon={paused ? Play : Pause} disabled={isOver(table)} onClick={playback({ paused: !paused })}>
        {paused ? "Resume" : "Pause"}
      </Button>
      <Button look="tool" icon={StepForward} repeats disabled={isOver(table)} onClick={playback({ step: true })}>
        Step
      </Button>
    </>
  );
}

function Endings({ session, table }: Props) {
  const seat = loneSeat(table) ?? seatOf(table.frame, table.frame.turn);
  const opponent = table.players[otherSeat(seat)];

  // Once the game has ended by itself, there is nothing left to ask.
  const over = isOver(table);
  useEffect(() => {
    if (over) withdrawQuestion();
  }, [over]);

  async function resign() {
    const title = `Resign as ${colorName(table.frame.colors[seat])}?`;
    if (!(await confirm({ title, text: `${opponent.name} will win the game.`, yes: "Resign", no: "Play on" }))) return;
    // The bot may have moved while the question was open.
    await session.send("resign", { revision: session.table.value?.revision ?? 0, seat });
  }

  async function offerDraw() {
    const answer = await session.send("offer-draw", { revision: table.revision, seat });
    if (answer && opponent.bot && !isOver(answer)) toast(`${opponent.name} declines the draw.`);
  }

  return (
    <>
      {table.rules.canDraw && (
        <Button
          look="tool"
          icon={Handshake}
          disabled={isOver(table) || table.drawOffer !== undefined}
          onClick={offerDraw}
        >
          Offer draw
        </Button>
      )}
      {table.site?.canAbort ? (
        <Button look="tool" icon={X} onClick={() => session.send("abort", { revision: table.revision })}>
          Abort
        </Button>
      ) : (
        <Button look="tool" icon={Flag} disabled={isOver(table)} onClick={resign}>
          Resign
        </Button>
      )}
    </>
  );
}
