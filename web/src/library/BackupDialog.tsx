import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/download";
import { messageOf, sentence } from "../ui/words";

export function BackupDialog({ onClose }: { onClose: () => void }) {
  const [starting, setStarting] = useState(false);
  const [failure, setFailure] = useState("");

  async function save() {
    setStarting(true);
    try {
      // A download that fails tells the page nothing, so the server is asked first whether it is there.
      await api.standings();
      download(api.backupAddress, "");
      onClose();
    } catch (error) {
      setFailure(messageOf(error));
      setStarting(false);
    }
  }

  return (
    <Dialog title="Back up everything" kind="backup" onClose={onClose}>
      <p>
        One file will hold all that Quarrel keeps: your games, finished or not, your record, and the lab's saved rule
        sets and studies.
      </p>
      <p>
        To bring it back, run <code>quarrel restore FILE</code> in a terminal. It needs an empty data folder, so on a
        new computer, do that before you first start Quarrel.
      </p>
      {failure && (
        <p class="prompt alarm" role="alert">
          {sentence(failure)}
        </p>
      )}
      <footer>
        <Button look="primary" icon={Download} disabled={starting} onClick={save}>
          Save the backup
        </Button>
      </footer>
    </Dialog>
  );
}
