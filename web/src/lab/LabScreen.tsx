import {
  Copy,
  Download,
  FileUp,
  FlaskConical,
  GraduationCap,
  Lightbulb,
  Play,
  Printer,
  Send,
  Trash2,
} from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameInfo, RuleSet, RuleSetList, StudyEntry } from "../api/wire";
import { linkTo } from "../app/router";
import { mayStudy, onSite } from "../app/site";
import { TopBar } from "../app/TopBar";
import { gameUI } from "../games";
import { Diagram } from "../games/Diagram";
import { libraryChanges, noteDeletion } from "../library/changes";
import { DeletedLink } from "../library/DeletedScreen";
import { Playtests, publish } from "../site/Playtests";
import { Button, IconButton } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { UnsavedList } from "../ui/Unsaved";
import { usePolling } from "../ui/usePolling";
import { dateAndTime, sentence } from "../ui/words";
import { duplicateRules, exportRules, playRules, printRules, studyRules, trainAndStudy } from "./actions";
import { addressOf } from "./draft";
import { importFaults, importRules } from "./importRules";
import { progressOf } from "./StudyScreen";
import { SuggestDialog } from "./SuggestDialog";
import "./lab.css";

export function LabScreen({ games }: { games: GameInfo[] }) {
  const { value: ruleSets, error, refresh } = usePolling(api.ruleSets, () => false, libraryChanges.value);
  const [toImprove, setToImprove] = useState<RuleSet>();
  const picker = useRef<HTMLInputElement>(null);
  useEffect(
    () => () => {
      importFaults.value = [];
    },
    [],
  );

  function onPick({ currentTarget }: { currentTarget: HTMLInputElement }) {
    importRules([...(currentTarget.files ?? [])]);
    // Clearing the input lets the user choose the same file again after correcting it.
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
          {mayStudy.value && (
            <>
              {" "}
              <IconButton icon={FlaskConical} label={`Study ${set.name}`} onClick={() => studyRules(ruleSets, set)} />
              <IconButton icon={Lightbulb} label={`Suggest changes to ${set.name}`} onClick={() => setToImprove(set)} />
            </>
          )}
          {own && onSite && (
            <IconButton icon={Send} label={`Publish ${set.name} for a playtest`} onClick={() => publish(set)} />
          )}
          {own && mayStudy.value && gameUI(game.id).trainable && (
            <IconButton
              icon={GraduationCap}
              label={`Train the engine on ${set.name}`}
              onClick={() => trainAndStudy(set)}
            />
          )}
          <IconButton icon={Copy} label={`Duplicate ${set.name}`} onClick={() => duplicateRules(set)} />
          <IconButton icon={Download} label={`Export ${set.name}`} onClick={() => exportRules(set)} />
          <IconButton icon={Printer} label={`Print ${set.name}`} onClick={() => printRules(set)} />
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
          <input ref={picker} type="file" multiple hidden onChange={onPick} />
        </header>
        <p class="note">
          Open a rule set to change it. Then play it
          {mayStudy.value
            ? ", or have the engine play a thousand games and say what the change did. " +
              "The lab can also suggest changes that meet your goals."
            : ". On this site, the admin decides who may run studies."}
          {onSite && " Members can publish a saved rule set as a link, for others to playtest."}
        </p>
        <Failure error={error} retry={refresh} />
        {importFaults.value.map((fault) => (
          <p key={fault} class="prompt alarm" role="alert">
            {fault}
          </p>
        ))}
        <UnsavedList area="rules" open />
        {onSite && <Playtests />}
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
        {toImprove && <SuggestDialog rules={toImprove} onClose={() => setToImprove(undefined)} />}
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
      <h2>Studies and suggestions</h2>
      <ul class="entries">
        {studies.map((study) => (
          <li key={study.id} class="panel">
            <a {...linkTo(`/studies/${study.id}`)}>
              <b>{study.title}</b>
              <span class="note">
                {sentence(progressOf(study))} · {dateAndTime(study.startedMs)}
              </span>
            </a>
            <IconButton
              icon={Trash2}
              label={study.wishes ? "Delete these suggestions" : "Delete this study"}
              onClick={() => remove(study)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
