import { Download, Image } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { query } from "../api/request";
import type { Ref } from "../api/wire";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { downloadBlob } from "../ui/download";
import { Failure, useAttempt } from "../ui/Failure";
import { CopyField } from "../ui/fields";
import { useLoad } from "../ui/useLoad";
import { boardImage } from "./image";

/** The address of the analysis board at a position. */
export const analysisAddress = ({ game, rules, ruleText, position, moves }: Ref) =>
  `/analysis/${game}${query({ rules: rules === "standard" ? "" : rules, position, ruleText, moves: moves?.join() })}`;

interface Props {
  gameRef: Ref;
  loadPGN(): Promise<string>;
  /** The PGN is loaded again when this changes. */
  pgnKey?: unknown;
  /** Leaves out the link to the analysis board, for a player who may not use it. */
  withoutLink?: boolean;
  onClose(): void;
  /** Choices about the PGN. */
  children?: ComponentChildren;
}

export function ShareDialog({ gameRef, loadPGN, pgnKey, withoutLink, onClose, children }: Props) {
  const pgn = useLoad(loadPGN, pgnKey);
  const { error, attempt } = useAttempt();
  const saveImage = () => attempt(async () => downloadBlob(await boardImage(), `${gameRef.game}.png`));
  return (
    <Dialog title="Share" kind="share" onClose={onClose}>
      {!withoutLink && <CopyField label="Link to this position" value={location.origin + analysisAddress(gameRef)} />}
      <CopyField label="Position" value={gameRef.position ?? ""} />
      <CopyField label="PGN" rows={7} value={pgn.value ?? ""} />
      {children}
      <Failure {...pgn} />
      <Failure error={error} />
      <footer>
        <Button icon={Image} onClick={saveImage}>
          Save image
        </Button>
        <Button
          icon={Download}
          disabled={!pgn.value}
          onClick={() => downloadBlob(new Blob([pgn.value ?? ""]), `${gameRef.game}.pgn`)}
        >
          Save PGN
        </Button>
      </footer>
    </Dialog>
  );
}
