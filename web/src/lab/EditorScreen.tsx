import { Download, FlaskConical, Play, Redo2, RotateCcw, Save, SlidersHorizontal, Undo2 } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { parse, stringify } from "smol-toml";
import { api } from "../api/client";
import { query } from "../api/request";
import type { CheckedRules, GameInfo, Remark, RuleSet, RuleSetList } from "../api/wire";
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
import { StudyDialog } from "./StudyDialog";
import { useHistory } from "./useHistory";

/** Edits the saved rule set that the address names, or a copy of a built-in one. */
export function EditorScreen({ game }: { game: GameInfo }) {
  const { value: shelf, error } = useLoad(api.ruleSets, "rules");
  const [{ name = "Standard" }] = useState(parameters.value);
  const origin = shelf && [...shelf.saved, ...shelf.builtIn].find((set) => set.game === game.id && set.name === name);
  if (error || (shelf && !origin))
    return (
      <DeadEnd title="These rules are not here" text={sentence(error ?? "they may have been deleted or renamed.")} />
    );
  return shelf && origin ? <Editor {...{ game, shelf, origin }} /> : <TopBar />;
}

const read = (text: string) => parse(text) as unknown as RuleFile;

const isAbout = ({ key }: Remark, keys: string[]) => keys.some((wanted) => `${key}.`.startsWith(`${wanted}.`));

/** Names the key of a remark and, where several tables share a place on the screen, its table. */
function placeOf({ key }: Remark, shared: boolean): string[] {
  const [, ...inner] = key.split(".");
  return shared && inner.length > 1 ? [inner[0] ?? "", ...inner.slice(-1)] : inner.slice(-1);
}

function Editor({ game, shelf, origin }: { game: GameInfo; shelf: RuleSetList; origin: RuleSet }) {
  const { RuleEditor } = gameUI(game.id);
  const isSaved = shelf.saved.includes(origin);
  const [saved, setSaved] = useState(isSaved ? { name: origin.name, text: stringify(read(origin.text)) } : undefined);
  // Work that is not saved stays with the browser's tab.
  const draftKey = (name = origin.name) => `rules.${game.id}.${name}`;
  const clean = saved?.text ?? stringify({ ...read(origin.text), name: freeName(shelf, origin) });
  const [draft] = useState(() => stored(draftKey(), { clean, text: clean }, "sessionStorage"));
  const history = useHistory(draft.clean === clean ? draft.text : clean);
  const text = history.value;
  const file = read(text);
  useLayoutEffect(() => store(draftKey(saved?.name), { clean, text }, "sessionStorage"), [text, saved]);
  const [options, setOptions] = useState(false);

  const { value: checked, error } = useLoad((signal) => api.checkRules(new Blob([text]), signal), text);
  const original = useLoad(() => api.checkRules(new Blob([origin.text])), "origin").value;
  const lastValid = useRef<CheckedRules>(undefined);
  if (checked?.preview) lastValid.current = checked;
  const valid = lastValid.current ?? original;

  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (
        !(event.ctrlKey || event.metaKey) ||
        event.key.toLowerCase() !== "z" ||
        document.querySelector("dialog[open]")
      )
        return;
      event.preventDefault();
      (event.shiftKey ? history.redo : history.undo)?.();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  if (!valid?.preview) return error ? <DeadEnd title="These rules cannot be shown" text={error} /> : <TopBar />;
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
      {fault && isAbout(fault, keys) && (
        <p class="prompt alarm">
          {placeOf(fault, keys.length > 1).map((name) => `${sentence(name.replaceAll("_", " "))}: `)}
          {sentence(fault.text)}
        </p>
      )}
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
            <IconButton icon={Undo2} label="Undo" disabled={!history.undo} onClick={() => history.undo?.()} />
            <IconButton icon={Redo2} label="Redo" disabled={!history.redo} onClick={() => history.redo?.()} />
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
              onClick={() => setOptions(true)}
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
      </main>
      {options && <StudyDialog rules={rules} onClose={() => setOptions(false)} />}
    </>
  );
}
