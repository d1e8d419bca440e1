import type { ComponentChildren } from "preact";
import type { Frame, Player, RulesInfo } from "../api/wire";
import { gameUI } from "../games";
import { colorIndex, colorName, sceneOf } from "../games/contract";
import type { Seat } from "./seats";

interface Props {
  rules: RulesInfo;
  frame: Frame;
  seat: Seat;
  player: Player;
  place: "near" | "far" | "result";
  over: boolean;
  /** Shown beside the name. */
  badge?: ComponentChildren;
  /** Shown under the name, in place of the goal. */
  note?: string;
  clock?: ComponentChildren;
}

export function PlayerBar({ rules, frame, seat, player, place, over, badge, note, clock }: Props) {
  const { Token, Standing } = gameUI(rules.game);
  const scene = sceneOf({ frame, rules });
  const color = frame.colors[seat];
  return (
    <div class={`player panel ${place}`} data-to-move={frame.turn === color && !over} data-color={color}>
      <Token {...scene} color={color} />
      <div class="who">
        <h2 title={player.bot ?? player.name}>
          <bdi>{player.name || colorName(color)}</bdi> {player.name && <span class="note">{colorName(color)}</span>}
          {badge}
        </h2>
        {place !== "result" && <p class="note">{note ?? rules.goals[colorIndex(color)]}</p>}
      </div>
      {Standing && <Standing {...scene} color={color} />}
      {clock}
    </div>
  );
}
