import { FlaskConical } from "lucide-preact";
import { useState } from "preact/hooks";
import { parse } from "smol-toml";
import type { RuleSet, RuleShelf } from "../api/wire";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Choice, Menu, NumberField, TextField } from "../ui/fields";
import { messageOf, sentence } from "../ui/toast";
import { startStudy, USUAL_GAMES } from "./actions";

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

const NOT_SETTINGS = /^(format|game|name|setup|terrain\.heights)$|\.(letter|lead_bonus|value)$/;

/** Each setting of a rule file by its dotted key, with its value. */
function settingsOf(table: object, prefix = ""): [key: string, value: string][] {
  return Object.entries(table).flatMap(([name, value]): [string, string][] => {
    if (typeof value === "object" && !Array.isArray(value)) return settingsOf(value, `${prefix}${name}.`);
    return NOT_SETTINGS.test(prefix + name)
      ? []
      : [[prefix + name, typeof value === "string" ? value : JSON.stringify(value)]];
  });
}

export function StudyDialog({ rules, shelf, onClose }: { rules: RuleSet; shelf: RuleShelf; onClose(): void }) {
  const others = [...shelf.builtIn, ...shelf.saved].filter(({ game }) => game === rules.game);
  const settings = settingsOf(parse(rules.text));
  const [question, setQuestion] = useState<(typeof QUESTIONS)[number][0]>("against");
  const [other, setOther] = useState(others[0]?.name ?? "");
  const [[key, values], setSweep] = useState(settings[0] ?? ["", ""]);
  const [games, setGames] = useState(USUAL_GAMES);
  const [precision, setPrecision] = useState("");
  const [nodes, setNodes] = useState(0);
  const [error, setError] = useState("");

  function choosePrecision(choice: string) {
    setPrecision(choice);
    // As many games as it can take: a score's interval reaches 1/√games at most.
    if (choice) setGames(Math.max(games, Math.ceil(1 / Number(choice) ** 2 / 100) * 100));
  }

  function start() {
    const againstText = question === "against" ? others.find(({ name }) => name === other)?.text : undefined;
    const sweep = question === "sweep" ? `${key}=${values}` : undefined;
    startStudy(rules, { againstText, sweep, games, nodes, precision: Number(precision) }).catch((failure) =>
      setError(messageOf(failure)),
    );
  }

  return (
    <Dialog title={`Study ${rules.name}`} kind="study-options" onClose={onClose}>
      <Choice label="Question" value={question} choices={QUESTIONS} onChange={setQuestion} />
      {question === "against" && (
        <Menu label="Against" value={other} choices={others.map(({ name }) => [name, name])} onChange={setOther} />
      )}
      {question === "sweep" && (
        <>
          <Menu
            label="Setting"
            value={key}
            choices={settings.map(([key]) => [key, key])}
            onChange={(key) => setSweep(settings.find(([each]) => each === key) ?? [key, ""])}
          />
          <TextField
            label="Values, with commas between"
            value={values}
            onChange={(values) => setSweep([key, values])}
          />
        </>
      )}
      <div class="fields">
        <NumberField label="Games" value={games} min={1} max={10_000_000} onChange={setGames} />
        <Menu label="Stop early at" value={precision} choices={PRECISIONS} onChange={choosePrecision} />
      </div>
      <NumberField
        label="The bot's nodes a move (0 for the usual)"
        value={nodes}
        min={0}
        max={1_000_000}
        onChange={setNodes}
      />
      {error && <p class="prompt alarm">{sentence(error)}</p>}
      <Button look="primary" icon={FlaskConical} onClick={start}>
        Start
      </Button>
    </Dialog>
  );
}
