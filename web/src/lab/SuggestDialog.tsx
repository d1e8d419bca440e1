import { Lightbulb } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { RuleSet } from "../api/wire";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Failure, useAttempt } from "../ui/Failure";
import { Menu, Switch, TextField } from "../ui/fields";
import { useLoad } from "../ui/useLoad";
import { sentence } from "../ui/words";
import { startSearch } from "./actions";

const TIMES = [
  ["60", "1 minute"],
  ["300", "5 minutes"],
  ["600", "10 minutes"],
  ["1800", "30 minutes"],
  ["7200", "2 hours"],
] as const;

const CHANGES = ["1", "2", "3", "4", "5"].map((count) => [count, count] as const);

const toggled = (list: string[], item: string, on: boolean) =>
  on ? [...list, item] : list.filter((other) => other !== item);

export function SuggestDialog({ rules, onClose }: { rules: RuleSet; onClose(): void }) {
  const choices = useLoad((signal) => api.searchChoices({ text: rules.text }, signal), rules.text);
  const { goals: offered = [], areas = [] } = choices.value ?? {};
  const [goals, setGoals] = useState(["fair", "decisive"]);
  const [typedGoals, setTypedGoals] = useState("");
  const [kept, setKept] = useState<string[]>([]);
  const [keptKeys, setKeptKeys] = useState("");
  const [seconds, setSeconds] = useState("600");
  const [mostChanges, setMostChanges] = useState("5");
  const { error, attempt } = useAttempt();

  async function start() {
    const named = offered.map(({ name }) => name).filter((name) => goals.includes(name));
    if (named.length === 0 && !typedGoals.trim()) throw new Error("Choose at least one goal.");
    await startSearch(rules, {
      goals: [...named, typedGoals].join(),
      keep: [...kept, keptKeys].join(),
      seconds: Number(seconds),
      mostChanges: Number(mostChanges),
    });
  }

  return (
    <Dialog title={`Suggest changes to ${rules.name}`} kind="study-options" onClose={onClose}>
      <fieldset class="switches">
        <legend>Goals</legend>
        {offered.map(({ name, label }) => (
          <Switch
            key={name}
            label={label}
            on={goals.includes(name)}
            onChange={(on) => setGoals(toggled(goals, name, on))}
          />
        ))}
      </fieldset>
      {areas.length > 1 && (
        <fieldset class="switches in-rows">
          <legend>What may change</legend>
          {areas.map((area) => (
            <Switch
              key={area}
              label={sentence(area)}
              on={!kept.includes(area)}
              onChange={(on) => setKept(toggled(kept, area, !on))}
            />
          ))}
        </fieldset>
      )}
      <div class="fields">
        <Menu label="Search for" value={seconds} choices={TIMES} onChange={setSeconds} />
        <Menu label="Most changes" value={mostChanges} choices={CHANGES} onChange={setMostChanges} />
      </div>
      <details class="exact-wishes">
        <summary>Exact goals and keys</summary>
        <TextField label="More goals, such as plies<200, draw_rate<0.1" value={typedGoals} onChange={setTypedGoals} />
        <TextField label="Keys of the rule file that must not change" value={keptKeys} onChange={setKeptKeys} />
      </details>
      <Failure error={error ?? choices.error} retry={choices.retry} />
      <Button look="primary" icon={Lightbulb} disabled={!choices.value} onClick={() => attempt(start)}>
        Start
      </Button>
    </Dialog>
  );
}
