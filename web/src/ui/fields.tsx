import { useId } from "preact/hooks";
import type { Option } from "../api/wire";

interface ChoiceProps<T> {
  label: string;
  value: T;
  choices: readonly (readonly [value: T, label: string])[];
  note?: string;
  onChange(value: T): void;
}

/** One of a few choices, all in view. */
export function Choice<T extends string | number>({ label, value, choices, note, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div>
        {choices.map(([choice, text]) => (
          <label key={choice}>
            <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
            {text}
          </label>
        ))}
      </div>
      {note && <p class="note">{note}</p>}
    </fieldset>
  );
}

interface SlidersProps {
  options: Option[];
  values: Record<string, number>;
  onChange(values: Record<string, number>): void;
}

/** A slider for each option. */
export function Sliders({ options, values, onChange }: SlidersProps) {
  return (
    <>
      {options.map(({ name, label, min, max, step, default: usual }) => (
        <label key={name} class="slider">
          <span>{label}</span>
          <output>{values[name] ?? usual}</output>
          <input
            type="range"
            {...{ name, min, max, step }}
            value={values[name] ?? usual}
            onInput={(event) => onChange({ ...values, [name]: event.currentTarget.valueAsNumber })}
          />
        </label>
      ))}
    </>
  );
}
