import { Download } from "lucide-preact";
import { api } from "../api/client";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Failure, useAttempt } from "../ui/Failure";
import { downloadFromServer } from "./download";

export function BackupDialog({ onClose }: { onClose: () => void }) {
  const { error, attempt } = useAttempt();

  async function save() {
    await downloadFromServer(api.backupAddress, "");
    onClose();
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
      <Failure error={error} />
      <footer>
        <Button look="primary" icon={Download} onClick={() => attempt(save)}>
          Save the backup
        </Button>
      </footer>
    </Dialog>
  );
}
