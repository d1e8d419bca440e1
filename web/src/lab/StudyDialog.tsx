import { FlaskConical } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { RuleSet } from "../api/wire";
import { gameUI } from "../games";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Choice, Menu, NumberField, TextField } from "../ui/fields";
import { useLoad } from "../ui/useLoad";
import { messageOf, sentence } from "../ui/words";
import { startStudy, USUAL_GAMES } from "./actions";
import { nearestTo, settingsOf } from "./settings";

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

export function StudyDialog({ rules, onClose }: { rules: RuleSet; onClose(): void }) {
  // They are loaded again, since the editor may have saved one of them.
  const { builtIn = [], saved = [] } = useLoad(api.ruleSets, "rules").value ?? {};
  const others = [...builtIn, ...saved].filter(({ game }) => game === rules.game);
  const { unswept } = gameUI(rules.game);
  const settings = settingsOf(rules).filter(([key]) => !unswept?.test(key));
  const [question, setQuestion] = useState<(typeof QUESTIONS)[number][0]>("against");
  const [chosen, setOther] = useState<string>();
  const other = chosen ?? nearestTo(rules, builtIn)?.name ?? "";
  const [[key, values], setSweep] = useState(settings[0] ?? ["", ""]);
  const [games, setGames] = useState(USUAL_GAMES);
  const [precision, setPrecision] = useState("");
  const [nodes, setNodes] = useState(0);
  const [error, setError] = useState("");

  function choosePrecision(choice: string) {
    setPrecision(choice);
    // Allow enough games for that precision. A score's interval is at most ±1/√games.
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
        label="Positions that the bot looks at for each move (0 for the usual)"
        value={nodes}
        min={0}
        max={1_000_000}
        onChange={setNodes}
      />
      <p class="note">
        {question === "sweep"
          ? "It plays that many games for each value."
          : "It plays that many games for each rule set, " +
            "and about as many again with stronger bots and from special starts."}
      </p>
      {error && <p class="prompt alarm">{sentence(error)}</p>}
      <Button look="primary" icon={FlaskConical} disabled={others.length === 0} onClick={start}>
        Start
      </Button>
    </Dialog>
  );
}
