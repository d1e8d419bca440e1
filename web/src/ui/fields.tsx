import { Check, Copy } from "lucide-preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { Option } from "../api/wire";
import { IconButton } from "./Button";

interface ChoiceProps<T> {
  label: string;
  value: T;
  choices: readonly (readonly [value: T, label: string])[];
  note?: string;
  onChange(value: NoInfer<T>): void;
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
  const id = useId();
  return (
    <>
      {options.map(({ name, label, min, max, step, default: usual }) => (
        // Without `for`, a label would name the first thing in it that can have a name, which is the output.
        <label key={name} class="slider" for={id + name}>
          <span>{label}</span>
          <output aria-hidden="true">{values[name] ?? usual}</output>
          <input
            type="range"
            id={id + name}
            {...{ name, min, max, step }}
            value={values[name] ?? usual}
            onInput={(event) => onChange({ ...values, [name]: event.currentTarget.valueAsNumber })}
          />
        </label>
      ))}
    </>
  );
}

/** One of many choices, in a menu. */
export function Menu({ label, value, choices, onChange }: ChoiceProps<string>) {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  maxLength?: number;
  /** Makes it a box of several lines. */
  rows?: number;
  autofocus?: boolean;
  onChange(value: string): void;
}

export function TextField({ label, rows, onChange, ...rest }: TextProps) {
  const id = useId();
  const onInput = (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value);
  const shared = { ...rest, id, onInput, spellcheck: false, autocomplete: "off" };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {rows ? <textarea rows={rows} {...shared} /> : <input type="text" {...shared} />}
    </div>
  );
}

/** Read-only text with a button that copies it. */
export function CopyField({ label, value, rows }: { label: string; value: string; rows?: number }) {
  const id = useId();
  const [copied, setCopied] = useState<string>();
  function copy() {
    document.querySelector<HTMLInputElement | HTMLTextAreaElement>(`[id="${id}"]`)?.select();
    // The clipboard's newer interface is missing on a plain HTTP page from another machine.
    if (document.execCommand("copy")) setCopied(value);
  }
  return (
    <div class="field copy">
      <label for={id}>{label}</label>
      {rows ? (
        <textarea readOnly {...{ id, value, rows }} />
      ) : (
        <input type="text" readOnly {...{ id, value }} onFocus={(event) => event.currentTarget.select()} />
      )}
      <IconButton icon={copied === value ? Check : Copy} label={`Copy: ${label}`} onClick={copy} />
    </div>
  );
}

export function NumberField({
  label,
  value,
  min,
  max,
  onChange,
}: {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange(value: number): void;
}) {
  // What is typed stays as it is until the field is left, even while it is no number.
  const [typed, setTyped] = useState<string>();
  useEffect(() => setTyped((text) => (Number(text) === value ? text : undefined)), [value]);
  function onInput({ currentTarget }: { currentTarget: HTMLInputElement }) {
    setTyped(currentTarget.value);
    if (Number.isFinite(currentTarget.valueAsNumber)) onChange(currentTarget.valueAsNumber);
  }
  return (
    <label class="field">
      <span>{label}</span>
      <input type="number" {...{ min, max, onInput }} value={typed ?? value} onBlur={() => setTyped(undefined)} />
    </label>
  );
}

export function Switch({ label, on, onChange }: { label: string; on: boolean; onChange(on: boolean): void }) {
  return (
    <label class="switch">
      <input type="checkbox" checked={on} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
