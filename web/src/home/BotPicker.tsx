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
  const sliders = (
    <Sliders
      options={bot?.options ?? []}
      values={value.options}
      onChange={(options) => onChange({ ...value, options })}
    />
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
      {bot?.options && !isNumbered(bot) && (
        <details>
          <summary>Tune this bot</summary>
          {sliders}
        </details>
      )}
    </div>
  );
}
