import { signal } from "@preact/signals";
import { FileUp } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Assumptions, api } from "../api/client";
import type { GameInfo, LibraryReport } from "../api/wire";
import { navigate } from "../app/router";
import { importRules, isRuleFile } from "../lab/importRules";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Menu, Switch, TextField } from "../ui/fields";
import { toast } from "../ui/toast";
import { counted, messageOf } from "../ui/words";
import { noteChange } from "./changes";
import { FirstGame, squared, withoutFlag } from "./FirstGame";

/** What is about to be imported, while the dialog is open. */
const source = signal<string | File[] | undefined>(undefined);

/** What was typed into the dialog and has not been imported. It is offered again, in case it was closed by mistake. */
let typed = "";

export const openImport = () => offerImport(typed);

function offerImport(what: string | File[] | undefined) {
  if (typeof what === "string") typed = what;
  if (Array.isArray(what) && what.some(({ name }) => name.endsWith(".backup"))) {
    source.value = undefined;
    return toast("That is a backup. To bring it back, run “quarrel restore” in a terminal.");
  }
  const ruleFiles = Array.isArray(what) ? what.filter(isRuleFile) : [];
  if (!Array.isArray(what) || ruleFiles.length === 0) {
    source.value = what;
    return;
  }
  source.value = undefined;
  const records = what.filter((file) => !isRuleFile(file));
  importRules(ruleFiles).then(() => records.length > 0 && offerImport(records));
}

// A longer text would make the text box slow.
const LONGEST_SHOWN = 200_000;

function receive(event: Event, data: DataTransfer | null) {
  const files = [...(data?.files ?? [])];
  const text = data?.getData("text") ?? "";
  const inField = event.target instanceof HTMLElement && event.target.matches("input, textarea");
  if (files.length === 0 && (inField || !text.trim())) return;
  event.preventDefault();
  offerImport(files.length > 0 ? files : text.length > LONGEST_SHOWN ? [new File([text], "Pasted text")] : text);
}

/** Takes in records and rule files that are dropped or pasted anywhere on the page. */
export function Importer({ games }: { games: GameInfo[] }) {
  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    addEventListener("dragover", (event) => event.preventDefault(), options);
    addEventListener("drop", (event) => receive(event, event.dataTransfer), options);
    addEventListener("paste", (event) => receive(event, event.clipboardData), options);
    return () => listening.abort();
  }, []);
  return source.value === undefined ? null : <ImportDialog games={games} what={source.value} />;
}

type Outcome = LibraryReport & { name: string };

const NOTHING: LibraryReport = { imported: 0, skipped: 0, refused: 0, faults: [], doubted: 0, warnings: [] };

function ImportDialog({ games, what }: { games: GameInfo[]; what: string | File[] }) {
  const [assumed, setAssumed] = useState<Assumptions>({ game: "", rules: "", size: "", bySeat: "" });
  const assume = (change: Partial<Assumptions>) => setAssumed({ ...assumed, ...change });
  const [progress, setProgress] = useState<number>();
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const picker = useRef<HTMLInputElement>(null);
  useEffect(() => setOutcomes([]), [what, assumed]);
  const close = () => offerImport(undefined);
  const imported = outcomes.reduce((sum, outcome) => sum + outcome.imported, 0);
  const skipped = outcomes.reduce((sum, outcome) => sum + outcome.skipped, 0);
  const onlyId = imported + skipped === 1 && outcomes.map((each) => each.firstId ?? each.firstSkippedId).find(Boolean);

  async function run() {
    const files = typeof what === "string" ? [new File([what], "")] : what;
    const results: Outcome[] = [];
    setProgress(0);
    for (const [i, file] of files.entries()) {
      const report = await api
        .import(file, assumed, (share) => setProgress((i + share) / files.length))
        .catch((error) => ({ ...NOTHING, stopped: messageOf(error) }));
      results.push({ ...report, name: files.length > 1 ? `${file.name}: ` : "" });
    }
    setProgress(undefined);
    noteChange();
    if (what === typed && results.every(({ refused, stopped }) => refused === 0 && !stopped)) typed = "";
    if (source.value !== what) return;
    setOutcomes(results);
    const [only] = results;
    const nothingToSay = only && only.skipped + only.refused + only.doubted === 0 && !only.stopped;
    if (results.length === 1 && nothingToSay && only.imported === 1) leaveFor(`/library/${only.firstId}`);
  }

  function leaveFor(address: string) {
    close();
    navigate(address);
  }

  return (
    <Dialog title="Import games" kind="import" onClose={close}>
      <div class="sides">
        <div class="source">
          {typeof what === "string" ? (
            <TextField
              label="PGN, or a list of moves"
              placeholder="1. f6 swap 2. e5 …"
              rows={7}
              autofocus
              value={what}
              onChange={offerImport}
            />
          ) : (
            <p class="chosen">{what.map(({ name }) => name).join(", ")}</p>
          )}
          <Button icon={FileUp} onClick={() => picker.current?.click()}>
            Choose a file, or drop one here
          </Button>
          <input
            ref={picker}
            type="file"
            multiple
            hidden
            onChange={({ currentTarget }) => {
              offerImport([...(currentTarget.files ?? [])]);
              // Clearing the input lets the user choose the same file again after correcting it.
              currentTarget.value = "";
            }}
          />
          <BareListFields games={games} assumed={assumed} assume={assume} />
        </div>
        <FirstGame what={what} assumed={assumed} assume={assume} />
      </div>
      {progress !== undefined && <progress value={progress} aria-label="Importing" />}
      <div role="status">{outcomes.length > 0 && <Report {...{ outcomes, imported }} />}</div>
      <footer>
        {onlyId && <Button onClick={() => leaveFor(`/library/${onlyId}`)}>Open it</Button>}
        {imported > 0 || skipped > 0 ? (
          <Button look="primary" onClick={() => leaveFor("/library")}>
            Show the library
          </Button>
        ) : (
          <Button look="primary" disabled={what.length === 0 || progress !== undefined} onClick={run}>
            Import
          </Button>
        )}
      </footer>
    </Dialog>
  );
}

interface FieldsProps {
  games: GameInfo[];
  assumed: Assumptions;
  assume(change: Partial<Assumptions>): void;
}

function BareListFields({ games, assumed, assume }: FieldsProps) {
  const sizesOf = (id: string) =>
    games
      .filter((game) => !id || game.id === id)
      .flatMap((game) => game.settings ?? [])
      .find(({ name }) => name === "size");
  const ruleSets = games.flatMap((game) =>
    game.ruleSets.map(({ id, name }) => [`${game.id} ${id}`, `${game.title}, ${name}`] as const),
  );
  function chooseRules(choice: string) {
    const [game = "", rules = ""] = choice.split(" ");
    assume({ game, rules, size: sizesOf(game) ? assumed.size : "" });
  }
  const { min = 1, max = 0 } = sizesOf(assumed.game) ?? {};
  const sizes = Array.from({ length: max - min + 1 }, (_, i) => [String(min + i), squared(min + i)] as const);
  return (
    <>
      <div class="bare-list">
        <Menu
          label="A bare list of moves is a game of"
          value={`${assumed.game} ${assumed.rules}`.trim()}
          choices={[["", "Whichever fits"], ...ruleSets]}
          onChange={chooseRules}
        />
        <Menu
          label="Board size"
          value={assumed.size}
          choices={[["", "Usual"], ...sizes]}
          onChange={(size) => assume({ size })}
        />
      </div>
      {assumed.bySeat && <Switch label="White is whoever moved first" on onChange={() => assume({ bySeat: "" })} />}
    </>
  );
}

function Report({ outcomes, imported }: { outcomes: Outcome[]; imported: number }) {
  const refused = outcomes.reduce((sum, outcome) => sum + outcome.refused, 0);
  const skipped = outcomes.reduce((sum, outcome) => sum + outcome.skipped, 0);
  const doubted = outcomes.reduce((sum, outcome) => sum + outcome.doubted, 0);
  const summary = useRef<HTMLParagraphElement>(null);
  // On a small screen, the report begins below the part of the dialog that is in view.
  useEffect(() => {
    summary.current?.scrollIntoView();
  }, [outcomes]);
  const faults = outcomes.flatMap(({ name, faults, stopped }) =>
    [...(stopped ? [stopped] : []), ...faults].map((fault) => name + fault),
  );
  return (
    <>
      <p ref={summary}>
        <b>Imported {counted(imported, "game")}.</b>
        {skipped > 0 && ` Skipped ${counted(skipped, "game")} that the library already has.`}
        {refused > 0 && ` ${counted(refused, "game")} could not be read.`}
        {doubted > 0 && ` ${counted(doubted, "game")} may not be as meant.`}
      </p>
      <ul class="faults">
        {faults.map((fault) => (
          <li key={fault}>{withoutFlag(fault)}</li>
        ))}
      </ul>
      <ul class="warnings">
        {outcomes.flatMap(({ name, warnings }) =>
          warnings.map((warning) => <li key={name + warning}>{withoutFlag(name + warning)}</li>),
        )}
      </ul>
    </>
  );
}
