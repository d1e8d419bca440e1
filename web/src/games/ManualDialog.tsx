import type { Ref, RulesInfo } from "../api/wire";
import { Dialog } from "../ui/Dialog";
import { gameUI } from ".";

export function ManualDialog({ rules, gameRef, onClose }: { rules: RulesInfo; gameRef: Ref; onClose(): void }) {
  const { Manual, designer } = gameUI(rules.game);
  return (
    <Dialog title={`How to play ${rules.title}`} kind="manual" onClose={onClose}>
      <Manual rules={rules.view} gameRef={gameRef} />
      <p class="note">
        {rules.title} was designed by {designer}.
      </p>
    </Dialog>
  );
}
