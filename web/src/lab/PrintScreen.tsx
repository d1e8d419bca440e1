import { Download, Printer } from "lucide-preact";
import { api } from "../api/client";
import { ruleTextInHistory } from "../app/router";
import { DeadEnd, TopBar } from "../app/TopBar";
import { Button, LinkButton } from "../ui/Button";
import { downloadBlob } from "../ui/download";
import { useLoad } from "../ui/useLoad";
import { fileNameOf } from "./actions";
import { RuleSheet } from "./RuleSheet";

export function PrintScreen() {
  const text = ruleTextInHistory();
  if (text) return <Loaded text={text} />;
  return (
    <DeadEnd title="There is nothing to print" error="Choose a rule set in the lab, and press Print.">
      <LinkButton look="primary" to="/lab">
        Go to the lab
      </LinkButton>
    </DeadEnd>
  );
}

function Loaded({ text }: { text: string }) {
  const { value: sheet, error, retry } = useLoad((signal) => api.ruleSheet({ text }, signal), text);
  if (error) return <DeadEnd title="These rules cannot be shown" {...{ error, retry }} />;
  if (!sheet) return <TopBar />;
  return (
    <>
      <TopBar tab={`${sheet.title}: ${sheet.name}`} />
      <div class="sheet-actions">
        <p class="note">It fits A4 and Letter.</p>
        <Button
          icon={Download}
          onClick={() => downloadBlob(new Blob([sheet.html], { type: "text/html" }), fileNameOf(sheet.name, "html"))}
        >
          Save as a file
        </Button>
        <Button look="primary" icon={Printer} onClick={() => print()}>
          Print
        </Button>
      </div>
      <main class="rule-sheet">
        <RuleSheet sheet={sheet} />
      </main>
    </>
  );
}
