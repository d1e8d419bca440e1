import type { Snapshot } from "../api/wire";
import { gameUI } from "../games";
import { colorIndex, colorName, type Scene } from "../games/contract";
import { isOver, type Seat } from "./words";

interface Props {
  table: Snapshot;
  scene: Scene<unknown, unknown>;
  seat: Seat;
  place: "near" | "far" | "result";
}

export function PlayerBar({ table, scene, seat, place }: Props) {
  const { Token, Standing } = gameUI(table.setup.game);
  const { name, bot } = table.players[seat];
  const color = scene.frame.colors[seat];
  const toMove = scene.frame.turn === color && !(isOver(table) && scene.frame.ply === table.frame.ply);
  return (
    <section class={`player panel ${place}`} data-to-move={toMove} data-color={color} aria-label={name}>
      <Token {...scene} color={color} />
      <div class="who">
        <h2 title={bot}>
          {name} <span class="note">{colorName(color)}</span>
          {bot && toMove && table.thinking && <span class="thinking" role="img" aria-label="thinking" />}
        </h2>
        <p class="note">{table.rules.goals[colorIndex(color)]}</p>
      </div>
      {Standing && <Standing {...scene} color={color} />}
    </section>
  );
}
