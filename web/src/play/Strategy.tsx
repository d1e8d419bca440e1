import { Eye } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Color, Frame } from "../api/wire";
import { colorName } from "../games/contract";
import { Button } from "../ui/Button";
import { RatingLegend } from "../ui/rating";
import { useLoad } from "../ui/useLoad";
import type { Session } from "./session";

export interface Strategy {
  shown: boolean;
  toggle(): void;
  bot?: string;
  /** The ratings of the frame on the board, once they have arrived. */
  ratings?: ReadonlyMap<string, number>;
}

export function useStrategy(session: Session, frame: Frame): Strategy {
  const [shown, setShown] = useState(false);
  // A move that is only foreseen has no position yet.
  const wanted = shown && frame.position !== "";
  const answer = useLoad(
    async () => (wanted ? api.ratings(session.id, frame.ply) : undefined),
    [wanted, frame.position],
  ).value;
  const ratings = useMemo(() => new Map(answer?.ratings.map(({ move, percent }) => [move, percent])), [answer]);
  const current = wanted && answer?.position === frame.position;
  return { shown, toggle: () => setShown(!shown), bot: answer?.bot, ratings: current ? ratings : undefined };
}

export function StrategySwitch({ strategy, turn }: { strategy: Strategy; turn: Color }) {
  return (
    <section class="strategy" aria-label="Strategy">
      {strategy.shown && <RatingLegend caption={`How ${strategy.bot ?? "the bot"} rates ${colorName(turn)}'s moves`} />}
      <Button icon={Eye} pressed={strategy.shown} onClick={strategy.toggle}>
        Show Strategy
      </Button>
    </section>
  );
}
