import { Eye, Flag, Handshake, Pause, Play, RefreshCw, StepForward, Undo2 } from "lucide-preact";
import type { Snapshot } from "../api/wire";
import { colorName } from "../games/contract";
import { Button } from "../ui/Button";
import { confirm } from "../ui/confirm";
import { Choice } from "../ui/fields";
import { toast } from "../ui/toast";
import type { Strategy } from "./Strategy";
import type { Session } from "./session";
import { isOver, loneSeat, otherSeat, people, seatOf } from "./words";

interface Props {
  session: Session;
  table: Snapshot;
}

const PACES = [
  [1500, "Slow"],
  [600, "Normal"],
  [120, "Fast"],
] as const;

export const confirmGivingUp = () =>
  confirm({
    title: "Give up this game?",
    text: "It is still in progress, and will be lost.",
    yes: "Give up",
    no: "Keep it",
  });

export function Controls({ session, table, strategy, onFlip }: Props & { strategy: Strategy; onFlip(): void }) {
  const watching = people(table).length === 0;
  return (
    <section class="controls" aria-label="Controls">
      <div class="tools">
        <Button
          look="tool"
          icon={Undo2}
          disabled={!table.canUndo}
          onClick={() => session.send("undo", { revision: table.revision })}
        >
          Undo
        </Button>
        {watching ? <Playback {...{ session, table }} /> : <Endings {...{ session, table }} />}
        <Button look="tool" icon={RefreshCw} onClick={onFlip}>
          Flip
        </Button>
        <Button look="tool" icon={Eye} pressed={strategy.shown} onClick={strategy.toggle}>
          Show Strategy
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
  const steer = (body: { paused?: boolean; step?: boolean }) => () => session.send("playback", body);
  return (
    <>
      <Button look="tool" icon={paused ? Play : Pause} disabled={isOver(table)} onClick={steer({ paused: !paused })}>
        {paused ? "Resume" : "Pause"}
      </Button>
      <Button look="tool" icon={StepForward} disabled={isOver(table)} onClick={steer({ step: true })}>
        Step
      </Button>
    </>
  );
}

function Endings({ session, table }: Props) {
  const seat = loneSeat(table) ?? seatOf(table.frame, table.frame.turn);
  const opponent = table.players[otherSeat(seat)];

  async function resign() {
    const title = `Resign as ${colorName(table.frame.colors[seat])}?`;
    if (!(await confirm({ title, text: `${opponent.name} will win the game.`, yes: "Resign", no: "Play on" }))) return;
    // The bot may have moved while the question stood.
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
      <Button look="tool" icon={Flag} disabled={isOver(table)} onClick={resign}>
        Resign
      </Button>
    </>
  );
}

export function DrawOffer({ session, table }: Props) {
  if (table.drawOffer === undefined) return null;
  const seat = table.drawOffer === 0 ? 1 : 0;
  const answer = { revision: table.revision, seat };
  return (
    <div class="prompt">
      <span>{table.players[otherSeat(seat)].name} offers a draw.</span>
      <Button look="primary" onClick={() => session.send("offer-draw", answer)}>
        Accept
      </Button>
      <Button onClick={() => session.send("decline-draw", answer)}>Decline</Button>
    </div>
  );
}
