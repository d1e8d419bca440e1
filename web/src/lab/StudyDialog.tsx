import { FlaskConical } from "lucide-preact";
import { useState } from "preact/hooks";
import { parse } from "smol-toml";
import { api } from "../api/client";
import type { RuleSet, RuleSetList } from "../api/wire";
import { gameUI } from "../games";
import type { RuleFile } from "../games/contract";
import { sweepFault } from "../games/sweeps";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Failure, useAttempt } from "../ui/Failure";
import { Choice, Menu, NumberField, Switch } from "../ui/fields";
import { useLoad } from "../ui/useLoad";
import { startStudy, USUAL_GAMES } from "./actions";
import { SweepFields } from "./SweepFields";

const QUESTIONS = [
  ["alone", "These rules"],
  ["against", "Compare"],
  ["sweep", "Sweep a setting"],
] as const;

const PRECISIONS = [
  ["", "Play all games"],
  ["0.05", "± 5 points"],
  ["0.03", "± 3 points"],
  ["0.02", "± 2 points"],
  ["0.01", "± 1 point"],
] as const;

const TRAININGS = [
  ["", "No"],
  ["60", "For a minute"],
  ["300", "For 5 minutes"],
  ["1800", "For 30 minutes"],
] as const;

const MOST_GAMES = 10_000_000;
const MOST_NODES = 1_000_000;

function checkCount(what: string, count: number, min: number, max: number) {
  if (!Number.isInteger(count) || count < min || count > max)
    throw new Error(`The number of ${what} must be a whole number from ${min} to ${max.toLocaleString("en")}.`);
}

interface Props {
  rules: RuleSet;
  /** The rules with which to compare them at first. */
  baseline?: RuleSet;
  onClose(): void;
}

/** The rule sets of a game, and the baseline if it has been changed or deleted since it was opened. */
function choicesFor(game: string, ruleSets: RuleSetList | undefined, baseline: RuleSet | undefined): RuleSet[] {
  const { builtIn = [], saved = [] } = ruleSets ?? {};
  const listed = [...builtIn, ...saved].filter((set) => set.game === game);
  if (!baseline || listed.some(({ text }) => text === baseline.text)) return listed;
  return [{ ...baseline, name: ruleSets ? `${baseline.name}, as it was opened` : baseline.name }, ...listed];
}

export function StudyDialog({ rules, baseline, onClose }: Props) {
  // They are loaded again, since the editor may have saved one of them.
  const ruleSets = useLoad(api.ruleSets, "rules");
  const others = choicesFor(rules.game, ruleSets.value, baseline);
  const groups = gameUI(rules.game).sweeps(parse(rules.text) as unknown as RuleFile);
  const [question, setQuestion] = useState<(typeof QUESTIONS)[number][0]>(baseline ? "against" : "alone");
  const [chosen, setOther] = useState<string>();
  const other = others.find(({ name, text }) => (chosen ? name === chosen : text === baseline?.text)) ?? others[0];
  const [sweep, setSweep] = useState(groups[0]?.sweeps[0]);
  const [games, setGames] = useState(USUAL_GAMES);
  const [precision, setPrecision] = useState("");
  const [nodes, setNodes] = useState(0);
  const [training, setTraining] = useState("");
  const canTrain = question === "alone" && gameUI(rules.game).trainable;
  const [styles, setStyles] = useState(false);
  const hasStyles = question !== "sweep" && gameUI(rules.game).styled;
  const { error, attempt } = useAttempt();

  function choosePrecision(choice: string) {
    setPrecision(choice);
    // Allow enough games for that precision. A score's interval is at most ±1/√games.
    if (choice) setGames(Math.max(games, Math.ceil(1 / Number(choice) ** 2 / 100) * 100));
  }

  async function start() {
    checkCount("games", games, 1, MOST_GAMES);
    checkCount("positions", nodes, 0, MOST_NODES);
    const againstText = question === "against" ? other?.text : undefined;
    const swept = question === "sweep" && sweep ? `${sweep.key}=${sweep.values}` : undefined;
    const trainSeconds = canTrain ? Number(training) : 0;
    const extent = { games, precision: Number(precision) };
    await startStudy(rules, { againstText, sweep: swept, nodes, trainSeconds, styles: hasStyles && styles, ...extent });
  }

  return (
    <Dialog title={`Study ${rules.name}`} kind="study-options" onClose={onClose}>
      <Choice label="Question" value={question} choices={QUESTIONS} onChange={setQuestion} />
      {question === "against" && (
        <Menu
          label="Against"
          value={other?.name ?? ""}
          choices={others.map(({ name }) => [name, name])}
          onChange={setOther}
        />
      )}
      {question === "sweep" && sweep && <SweepFields {...{ groups, sweep }} onChange={setSweep} />}
      {canTrain && (
        <Menu label="Train the engine on them first" value={training} choices={TRAININGS} onChange={setTraining} />
      )}
      {hasStyles && <Switch label="Also play the styles against each other" on={styles} onChange={setStyles} />}
      <div class="fields">
        <NumberField label="Games" value={games} min={1} max={MOST_GAMES} onChange={setGames} />
        <Menu label="Stop early at" value={precision} choices={PRECISIONS} onChange={choosePrecision} />
      </div>
      <NumberField
        label="Positions that the bot looks at for each move (0 for the usual)"
        value={nodes}
        min={0}
        max={MOST_NODES}
        onChange={setNodes}
      />
      <p class="note">
        {question === "sweep"
          ? "It plays that many games for each value."
          : "It plays that many games for each rule set, " +
            "and about as many again with stronger bots and from special starts."}
      </p>
      <Failure error={error ? sweepFault(error, groups) : ruleSets.error} retry={ruleSets.retry} />
      <Button look="primary" icon={FlaskConical} disabled={others.length === 0} onClick={() => attempt(start)}>
        Start
      </Button>
    </Dialog>
  );
}
