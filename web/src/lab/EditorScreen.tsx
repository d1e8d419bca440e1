import { Download, FlaskConical, Play, Redo2, RotateCcw, Save, SlidersHorizontal, Undo2 } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { parse, stringify } from "smol-toml";
import { api } from "../api/client";
import { query } from "../api/request";
import type { CheckedRules, GameInfo, RuleSet, RuleSetList } from "../api/wire";
import { parameters, replaceAddress } from "../app/router";
import { store, stored } from "../app/settings";
import { DeadEnd, TopBar } from "../app/TopBar";
import { gameUI } from "../games";
import type { RuleFile } from "../games/contract";
import { sceneOf } from "../games/contract";
import { Button, IconButton } from "../ui/Button";
import { TextField } from "../ui/fields";
import { toast, toastError } from "../ui/toast";
import { useLoad } from "../ui/useLoad";
import { sentence } from "../ui/words";
import { exportRules, freeName, playRules, studyRules } from "./actions";
import { ForcedWinWarning } from "./ForcedWinWarning";
import { faultText, isAbout } from "./remarks";
import { StudyDialog } from "./StudyDialog";
import { useHistory } from "./useHistory";

/** Edits the saved rule set that the address names, or a copy of a built-in one. */
export function EditorScreen({ game }: { game: GameInfo }) {
  const { value: ruleSets, error } = useLoad(api.ruleSets, "rules");
  const [{ name = "Standard" }] = useState(parameters.value);
  const origin =
    ruleSets && [...ruleSets.saved, ...ruleSets.builtIn].find((set) => set.game === game.id && set.name === name);
  if (error || (ruleSets && !origin))
    return <DeadEnd title="These rules are not here" error={error ?? "They may have been deleted or renamed."} />;
  return ruleSets && origin ? <Editor {...{ game, ruleSets, origin }} /> : <TopBar />;
}

const read = (text: string) => parse(text) as unknown as RuleFile;

function Editor({ game, ruleSets, origin }: { game: GameInfo; ruleSets: RuleSetList; origin: RuleSet }) {
  const { RuleEditor } = gameUI(game.id);
  const isSaved = ruleSets.saved.includes(origin);
  const [saved, setSaved] = useState(isSaved ? { name: origin.name, text: stringify(read(origin.text)) } : undefined);
  // Unsaved work is kept for as long as the browser's tab is open, unless the rule set that it began from has changed.
  const draftKey = (name = origin.name) => `rules.${game.id}.${name}`;
  const clean = saved?.text ?? stringify({ ...read(origin.text), name: freeName(ruleSets, origin) });
  const [draft] = useState(() => stored(draftKey(), { clean, text: clean }, "sessionStorage"));
  const history = useHistory(draft.clean === clean ? draft.text : clean);
  const text = history.value;
  const file = read(text);
  useLayoutEffect(() => void store(draftKey(saved?.name), { clean, text }, "sessionStorage"), [text, saved]);
  const [showsStudyDialog, setShowsStudyDialog] = useState(false);

  const { value: checked, error } = useLoad((signal) => api.checkRules(new Blob([text]), signal), text);
  const original = useLoad(() => api.checkRules(new Blob([origin.text])), "origin").value;
  const lastValid = useRef<CheckedRules>(undefined);
  if (checked?.preview) lastValid.current = checked;
  const valid = lastValid.current ?? original;

  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const isUndoKey = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
      if (!isUndoKey || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      (event.shiftKey ? history.redo : history.undo)?.();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  if (!valid?.preview) return error ? <DeadEnd title="These rules cannot be shown" error={error} /> : <TopBar />;
  const fault = checked?.fault;
  const rules = { game: game.id, name: file.name, text };
  const broken = !checked?.preview;

  async function save() {
    const { name } = await api.saveRules({ text, replaces: saved?.name });
    store(draftKey(saved?.name), null, "sessionStorage");
    setSaved({ name, text });
    replaceAddress(`/lab/${game.id}${query({ name })}`);
    toast(`Saved as ${name}.`);
  }

  const remarks = (keys: string[]) => (
    <div class="remarks-on-rules" role="status">
      {fault && isAbout(fault, keys) && <p class="prompt alarm">{faultText(fault, keys)}</p>}
      {checked?.warnings
        ?.filter((warning) => isAbout(warning, keys))
        .map(({ text }) => (
          <p key={text} class="prompt">
            {text}
          </p>
        ))}
    </div>
  );

  return (
    <>
      <TopBar title={`Lab · ${game.title}`} />
      <main class="workshop">
        <header>
          <TextField
            label="Name"
            maxLength={80}
            value={file.name}
            onChange={(name) => history.set(stringify({ ...file, name }), "name")}
          />
          <div>
            <IconButton icon={Undo2} label="Undo" repeats disabled={!history.undo} onClick={() => history.undo?.()} />
            <IconButton icon={Redo2} label="Redo" repeats disabled={!history.redo} onClick={() => history.redo?.()} />
            <IconButton
              icon={Download}
              label="Export"
              disabled={broken}
              onClick={() => exportRules({ ...rules, text: checked?.text ?? text })}
            />
            <IconButton
              icon={RotateCcw}
              label="Discard changes"
              disabled={text === clean}
              onClick={() => history.set(clean)}
            />
            <Button icon={Save} disabled={broken || text === saved?.text} onClick={() => save().catch(toastError)}>
              Save
            </Button>
            <Button icon={Play} disabled={broken} onClick={() => playRules(game, rules)}>
              Play
            </Button>
            <Button look="primary" icon={FlaskConical} disabled={broken} onClick={() => studyRules(rules)}>
              Study
            </Button>
            <IconButton
              icon={SlidersHorizontal}
              label="Study options"
              disabled={broken}
              onClick={() => setShowsStudyDialog(true)}
            />
          </div>
        </header>
        {error && <p class="prompt alarm">{sentence(error)}</p>}
        <RuleEditor
          {...{ file, remarks, fault }}
          valid={sceneOf(valid.preview)}
          census={valid.census}
          onChange={(file, name) => history.set(stringify(file), name)}
        />
        {checked?.text && <ForcedWinWarning text={checked.text} />}
      </main>
      {showsStudyDialog && <StudyDialog rules={rules} onClose={() => setShowsStudyDialog(false)} />}
    </>
  );
}
