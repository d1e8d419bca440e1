import {
  Download,
  FlaskConical,
  Lightbulb,
  Play,
  Printer,
  Redo2,
  Save,
  Send,
  SlidersHorizontal,
  Undo2,
} from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { parse, stringify } from "smol-toml";
import { api } from "../api/client";
import type { CheckedRules, GameInfo, Remark } from "../api/wire";
import { navigate, parameters, path, replaceAddress } from "../app/router";
import { mayStudy, onSite } from "../app/site";
import { DeadEnd, TopBar } from "../app/TopBar";
import { gameUI } from "../games";
import type { RuleFile } from "../games/contract";
import { sceneOf } from "../games/contract";
import { libraryChanges, noteChange } from "../library/changes";
import { publish } from "../site/Playtests";
import { Button, IconButton, LinkButton } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { TextField } from "../ui/fields";
import { toast } from "../ui/toast";
import { UnsavedNotice } from "../ui/Unsaved";
import { useLoad } from "../ui/useLoad";
import { usePolling } from "../ui/usePolling";
import { exportRules, playRules, printRules, startStudy } from "./actions";
import { addressOf, RulesDraft } from "./draft";
import { ForcedWinWarning } from "./ForcedWinWarning";
import { faultText, isAbout, warningsOf } from "./remarks";
import { isSameName, LONGEST_NAME } from "./ruleSets";
import { StudyDialog } from "./StudyDialog";
import { SuggestDialog } from "./SuggestDialog";

/** Edits the saved rule set that the address names, or a copy of a built-in one. */
export function EditorScreen({ game }: { game: GameInfo }) {
  const { name = "Standard" } = parameters.value;
  const load = async () => ({ name, ruleSets: await api.ruleSets() });
  const { value: loaded, error, refresh } = usePolling(load, () => false, [name, libraryChanges.value]);
  const [draft, setDraft] = useState<RulesDraft | "missing">();
  useLayoutEffect(() => {
    if (!loaded) return;
    // Saving under a new name changes the address, but the draft goes on.
    if (draft instanceof RulesDraft && isSameName(draft.source.value.set.name, loaded.name))
      draft.follow(loaded.ruleSets);
    else setDraft(RulesDraft.open(loaded.ruleSets, game.id, loaded.name) ?? "missing");
  }, [loaded]);

  if (draft === "missing")
    return (
      <DeadEnd title="These rules are not here" error="They may have been deleted or renamed.">
        <LinkButton look="primary" to="/lab">
          Back to the lab
        </LinkButton>
      </DeadEnd>
    );
  if (draft) return <Editor key={draft} {...{ game, draft }} />;
  return error ? <DeadEnd title="These rules cannot be shown" error={error} retry={refresh} /> : <TopBar />;
}

function useUndoKeys(draft: RulesDraft) {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const { target } = event;
      const isUndoKey = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
      // A box for text undoes its own typing.
      const isTyping = target instanceof Element && target.matches("[type=text], [type=number], textarea");
      if (!isUndoKey || isTyping || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      if (event.shiftKey) draft.redo();
      else draft.undo();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [draft]);
}

function Editor({ game, draft }: { game: GameInfo; draft: RulesDraft }) {
  const { RuleEditor } = gameUI(game.id);
  const text = draft.text.value;
  const file = parse(text) as unknown as RuleFile;
  useUndoKeys(draft);

  const check = useLoad((signal) => api.checkRules(new Blob([text]), signal), text);
  const original = useLoad(() => api.checkRules(new Blob([draft.source.value.set.text])), "source");
  const checked = check.value;
  const lastValid = useRef<CheckedRules>(undefined);
  if (checked?.preview) lastValid.current = checked;
  const valid = lastValid.current ?? original.value;
  if (!valid?.preview) {
    const error = original.error ?? valid?.fault?.text;
    return error ? <DeadEnd title="These rules cannot be shown" error={error} retry={original.retry} /> : <TopBar />;
  }

  const fault = checked?.fault;
  const warnings = warningsOf(checked, text, draft.baseline);
  function remarks(keys: string[], titles?: string[], elsewhere: string[] = []) {
    const belongsHere = (remark: Remark) => isAbout(remark, keys) && !isAbout(remark, elsewhere);
    return (
      <div class="remarks-on-rules" role="status">
        {fault && belongsHere(fault) && <p class="prompt alarm">{faultText(fault, keys, titles)}</p>}
        {warnings.filter(belongsHere).map(({ text }) => (
          <p key={text} class="prompt">
            {text}
          </p>
        ))}
      </div>
    );
  }

  return (
    <>
      <TopBar title={`Lab · ${game.title}`} />
      <main class="workshop">
        <header>
          <TextField
            label="Name"
            maxLength={LONGEST_NAME}
            value={file.name}
            onChange={(name) => draft.edit(stringify({ ...file, name }), "name")}
          />
          <Standing draft={draft} />
          <Actions {...{ game, draft }} name={file.name} broken={fault !== undefined} />
        </header>
        <Failure {...check} />
        <RuleEditor
          {...{ file, remarks, fault }}
          valid={sceneOf(valid.preview)}
          census={valid.census}
          onChange={(file, name) => draft.edit(stringify(file), name)}
        />
        {checked?.text && <ForcedWinWarning text={checked.text} />}
      </main>
    </>
  );
}

const FATES = { changed: "Unsaved changes to an older version", gone: "Unsaved: the original is deleted or renamed" };

/** Says whether the rules are saved. It is always there, so that the board does not move under the first stroke. */
function Standing({ draft }: { draft: RulesDraft }) {
  const { fate } = draft;
  const { set, builtIn } = draft.source.value;
  function discard() {
    draft.discard();
    if (fate === "gone") navigate("/lab");
  }
  return (
    <div class="rules-standing" role="status">
      {draft.unsaved.value || fate ? (
        <UnsavedNotice onDiscard={discard}>{fate && FATES[fate]}</UnsavedNotice>
      ) : (
        <p class="note">{builtIn ? `A copy of ${set.name}` : "Saved"}</p>
      )}
    </div>
  );
}

function Actions({ game, draft, name, broken }: { game: GameInfo; draft: RulesDraft; name: string; broken: boolean }) {
  const [showsStudyDialog, setShowsStudyDialog] = useState(false);
  const [showsSuggestDialog, setShowsSuggestDialog] = useState(false);
  const { past, future, value: text } = draft.history.value;
  const rules = { game: game.id, name, text };

  async function save() {
    const screen = path.value;
    const saved = await draft.save();
    if (!saved) return;
    if (path.value === screen) replaceAddress(addressOf(saved));
    noteChange();
    toast(`Saved as ${saved.name}.`);
  }

  return (
    <div>
      <IconButton icon={Undo2} label="Undo" repeats disabled={past.length === 0} onClick={() => draft.undo()} />
      <IconButton icon={Redo2} label="Redo" repeats disabled={future.length === 0} onClick={() => draft.redo()} />
      <IconButton icon={Download} label="Export" disabled={broken} onClick={() => draft.checked().then(exportRules)} />
      <IconButton icon={Printer} label="Print" disabled={broken} onClick={() => printRules(rules)} />
      <Button icon={Save} disabled={broken} onClick={save}>
        Save
      </Button>
      <Button icon={Play} disabled={broken} onClick={() => playRules(game, rules)}>
        Play
      </Button>
      {onSite && (
        <IconButton icon={Send} label="Publish for a playtest" disabled={broken} onClick={() => publish(rules)} />
      )}
      {mayStudy.value && (
        <>
          {" "}
          <Button icon={Lightbulb} disabled={broken} onClick={() => setShowsSuggestDialog(true)}>
            Suggest
          </Button>
          <Button
            look="primary"
            icon={FlaskConical}
            disabled={broken}
            onClick={() => startStudy(rules, { againstText: draft.baseline?.text })}
          >
            Study
          </Button>
          <IconButton
            icon={SlidersHorizontal}
            label="Study options"
            disabled={broken}
            onClick={() => setShowsStudyDialog(true)}
          />
        </>
      )}
      {showsSuggestDialog && <SuggestDialog rules={rules} onClose={() => setShowsSuggestDialog(false)} />}
      {showsStudyDialog && (
        <StudyDialog rules={rules} baseline={draft.baseline} onClose={() => setShowsStudyDialog(false)} />
      )}
    </div>
  );
}
