import { useMemo, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Color, Frame } from "../api/wire";
import { colorName } from "../games/contract";
import { Failure } from "../ui/Failure";
import { RatingLegend } from "../ui/rating";
import { type Loaded, useLoad } from "../ui/useLoad";
import type { Session } from "./session";

export interface Strategy {
  shown: boolean;
  toggle(): void;
  bot?: string;
  failure: Pick<Loaded<unknown>, "error" | "retry">;
  /** The ratings of the frame on the board, once they have arrived. */
  ratings?: ReadonlyMap<string, number>;
}

export function useStrategy(session: Session, frame: Frame): Strategy {
  const [shown, setShown] = useState(false);
  // A move that is only predicted has no position yet.
  const wanted = shown && frame.position !== "";
  const { value: answer, ...failure } = useLoad(
    async (signal) => (wanted ? api.ratings(session.id, frame.ply, signal) : undefined),
    [wanted, frame.position],
  );
  const ratings = useMemo(() => new Map(answer?.ratings.map(({ move, percent }) => [move, percent])), [answer]);
  const current = wanted && answer?.position === frame.position;
  return { shown, toggle: () => setShown(!shown), bot: answer?.bot, failure, ratings: current ? ratings : undefined };
}

export function StrategyLegend({ strategy, turn, note }: { strategy: Strategy; turn: Color; note?: string }) {
  if (strategy.failure.error)
    return (
      <div class="rating-legend">
        <Failure {...strategy.failure} />
      </div>
    );
  const moves = `${colorName(turn)}'s moves`;
  const caption = strategy.ratings ? `How ${strategy.bot} rates ${moves}` : `Rating ${moves}…`;
  return <RatingLegend caption={note ? `${caption}${strategy.ratings ? "." : ""} ${note}` : caption} />;
}
