import { Download, Image } from "lucide-preact";
import { useState } from "preact/hooks";
import { query } from "../api/request";
import type { Ref } from "../api/wire";
import { guest } from "../app/guest";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { downloadBlob } from "../ui/download";
import { CopyField } from "../ui/fields";
import { useLoad } from "../ui/useLoad";
import { messageOf, sentence } from "../ui/words";
import { boardImage } from "./image";

/** The address of the analysis board at a position. */
export const analysisAddress = ({ game, rules, ruleText, position }: Ref) =>
  `/analysis/${game}${query({ rules: rules === "standard" ? "" : rules, position, ruleText })}`;

interface Props {
  gameRef: Ref;
  loadPGN(): Promise<string>;
  onClose(): void;
}

export function ShareDialog({ gameRef, loadPGN, onClose }: Props) {
  const pgn = useLoad(async () => (guest.value ? undefined : loadPGN()), "pgn");
  const [failure, setFailure] = useState<string>();
  const saveImage = () =>
    boardImage().then(
      (image) => downloadBlob(image, `${gameRef.game}.png`),
      (error) => setFailure(messageOf(error)),
    );
  const error = failure ?? pgn.error;
  return (
    <Dialog title="Share" kind="share" onClose={onClose}>
      {!guest.value && <CopyField label="Link to this position" value={location.origin + analysisAddress(gameRef)} />}
      <CopyField label="Position" value={gameRef.position ?? ""} />
      {!guest.value && <CopyField label="PGN" rows={7} value={pgn.value ?? ""} />}
      {error && <p class="prompt alarm">{sentence(error)}</p>}
      <footer>
        <Button icon={Image} onClick={saveImage}>
          Save image
        </Button>
        {!guest.value && (
          <Button
            icon={Download}
            disabled={!pgn.value}
            onClick={() => downloadBlob(new Blob([pgn.value ?? ""]), `${gameRef.game}.pgn`)}
          >
            Save PGN
          </Button>
        )}
      </footer>
    </Dialog>
  );
}
