import type { BotInfo } from "../api/wire";
import { Choice, Sliders } from "../ui/fields";
import type { BotChoice } from "./plan";

interface Props {
  label: string;
  bots: BotInfo[];
  value: BotChoice;
  onChange(value: BotChoice): void;
}

export function BotPicker({ label, bots, value, onChange }: Props) {
  const bot = bots.find(({ name }) => name === value.name);
  return (
    <div class="bot-picker">
      <Choice
        label={label}
        value={value.name}
        choices={bots.map(({ name, title }) => [name, title])}
        note={bot?.summary}
        onChange={(name) => onChange({ name, options: {} })}
      />
      {bot?.options && (
        <details>
          <summary>Tune this bot</summary>
          <Sliders
            options={bot.options}
            values={value.options}
            onChange={(options) => onChange({ ...value, options })}
          />
        </details>
      )}
    </div>
  );
}
