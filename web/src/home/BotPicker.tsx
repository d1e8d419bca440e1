import type { BotInfo } from "../api/wire";
import { Choice, Sliders } from "../ui/fields";
import { type BotChoice, isNumbered } from "./plan";

interface Props {
  label: string;
  bots: BotInfo[];
  value: BotChoice;
  onChange(value: BotChoice): void;
}

export function BotPicker({ label, bots, value, onChange }: Props) {
  const bot = bots.find(({ name }) => name === value.name);
  const options = bot?.options ?? [];
  const change = (options: BotChoice["options"]) => onChange({ ...value, options });
  const sliders = (
    <Sliders options={options.filter((option) => !option.alternatives)} values={value.options} onChange={change} />
  );
  return (
    <div class="bot-picker">
      <Choice
        label={label}
        value={value.name}
        choices={bots.map(({ name, title }) => [name, title])}
        note={bot?.summary}
        onChange={(name) => onChange({ name, options: {} })}
      />
      {isNumbered(bot) && sliders}
      {options.map(({ name, label, alternatives, default: usual }) => {
        const chosen = value.options[name] ?? usual;
        return (
          alternatives && (
            <Choice
              key={name}
              label={label}
              value={chosen}
              choices={alternatives.map(({ title }, index) => [index, title])}
              note={alternatives[chosen]?.summary}
              onChange={(index) => change({ ...value.options, [name]: index })}
            />
          )
        );
      })}
      {bot?.options && !isNumbered(bot) && (
        <details>
          <summary>Tune this bot</summary>
          {sliders}
        </details>
      )}
    </div>
  );
}
