import { Copy, Download, FileUp, FlaskConical, Play, Trash2 } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { parse, stringify } from "smol-toml";
import { api } from "../api/client";
import { query } from "../api/request";
import type { GameInfo, RuleSet, RuleSetList, StudyEntry } from "../api/wire";
import { linkTo, navigate } from "../app/router";
import { TopBar } from "../app/TopBar";
import { gameUI } from "../games";
import { Diagram } from "../games/Diagram";
import { libraryChanges, noteChange, noteDeletion } from "../library/changes";
import { DeletedLink } from "../library/DeletedScreen";
import { Button, IconButton } from "../ui/Button";
import { useLoad } from "../ui/useLoad";
import { usePolling } from "../ui/usePolling";
import { dateAndTime, messageOf, sentence } from "../ui/words";
import { exportRules, freeName, playRules, studyRules } from "./actions";
import { progressOf } from "./StudyScreen";
import "./lab.css";

const addressOf = ({ game, name }: RuleSet) => `/lab/${game}${query({ name })}`;

function saveCopy(ruleSets: RuleSetList, set: RuleSet) {
  return api.saveRules({ text: stringify({ ...parse(set.text), name: freeName(ruleSets, set) }) });
}

export function LabScreen({ games }: { games: GameInfo[] }) {
  const { value: ruleSets, error } = useLoad(api.ruleSets, libraryChanges.value);
  const [importError, setImportError] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);

  async function importFile(file: File) {
    const { fault, line, text, preview } = await api.checkRules(file);
    if (fault) throw new Error([file.name, line && `line ${line}`, fault.key, fault.text].filter(Boolean).join(": "));
    if (ruleSets && text && preview)
      navigate(addressOf(await saveCopy(ruleSets, { game: preview.rules.game, name: preview.rules.name, text })));
  }

  function onPick({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const file = currentTarget.files?.[0];
    setImportError(undefined);
    if (file) importFile(file).catch((failure) => setImportError(messageOf(failure)));
    currentTarget.value = "";
  }

  async function remove(set: RuleSet) {
    noteDeletion(set.name, await api.deleteRules(set));
  }

  function card(game: GameInfo, ruleSets: RuleSetList, set: RuleSet) {
    const own = ruleSets.saved.includes(set);
    return (
      <li key={`${own} ${set.name}`} class="panel" data-rules={set.name}>
        <a {...linkTo(addressOf(set))}>
          <div aria-hidden="true">
            <Diagram Picture={gameUI(game.id).Picture} gameRef={{ game: game.id, ruleText: set.text }} />
          </div>
          <h3>
            <bdi>{set.name}</bdi> <span class="note">{own ? "yours" : "built in"}</span>
          </h3>
        </a>
        <div>
          <IconButton icon={Play} label={`Play ${set.name}`} onClick={() => playRules(game, set)} />
          <IconButton icon={FlaskConical} label={`Study ${set.name}`} onClick={() => studyRules(set)} />
          <IconButton
            icon={Copy}
            label={`Duplicate ${set.name}`}
            onClick={() => saveCopy(ruleSets, set).then(noteChange)}
          />
          <IconButton icon={Download} label={`Export ${set.name}`} onClick={() => exportRules(set)} />
          {own && <IconButton icon={Trash2} label={`Delete ${set.name}`} onClick={() => remove(set)} />}
        </div>
      </li>
    );
  }

  return (
    <>
      <TopBar tab="Lab" />
      <main class="library lab">
        <header>
          <h1>Lab</h1>
          <Button icon={FileUp} onClick={() => picker.current?.click()}>
            Import rules
          </Button>
          <input ref={picker} type="file" hidden onChange={onPick} />
        </header>
        <p class="note">
          Open a rule set to change it. Then play it, or have the engine play a thousand games and say what the change
          did.
        </p>
        <div role="alert">{(error ?? importError) && <p class="prompt alarm">{error ?? importError}</p>}</div>
        <Studies />
        {ruleSets &&
          games.map((game) => (
            <section key={game.id}>
              <h2>{game.title}</h2>
              <ul class="rule-sets">
                {[...ruleSets.saved, ...ruleSets.builtIn]
                  .filter((set) => set.game === game.id)
                  .map((set) => card(game, ruleSets, set))}
              </ul>
            </section>
          ))}
        <DeletedLink />
      </main>
    </>
  );
}

function Studies() {
  const anyRunning = (studies: StudyEntry[]) => studies.some(({ running }) => running);
  const { value: studies = [] } = usePolling(api.studies, anyRunning, libraryChanges.value);
  const remove = async ({ id, title }: StudyEntry) => noteDeletion(title, await api.deleteStudy(id));
  if (studies.length === 0) return null;
  return (
    <section>
      <h2>Studies</h2>
      <ul class="entries">
        {studies.map((study) => (
          <li key={study.id} class="panel">
            <a {...linkTo(`/studies/${study.id}`)}>
              <b>{study.title}</b>
              <span class="note">
                {sentence(progressOf(study))} · {dateAndTime(study.startedMs)}
              </span>
            </a>
            <IconButton icon={Trash2} label="Delete this study" onClick={() => remove(study)} />
          </li>
        ))}
      </ul>
    </section>
  );
}
