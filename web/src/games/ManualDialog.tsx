import type { GameInfo, RulesInfo } from "../api/wire";
import { Dialog } from "../ui/Dialog";
import { gameUI } from ".";

export function ManualDialog({ game, rules, onClose }: { game: GameInfo; rules: RulesInfo; onClose(): void }) {
  const { Manual, designer } = gameUI(game.id);
  return (
    <Dialog title={`How to play ${game.title}`} kind="manual" onClose={onClose}>
      <Manual rules={rules.view} />
      <p class="note">
        {game.title} was designed by {designer}.
      </p>
    </Dialog>
  );
}
