// The settings that a study can sweep. They come from the declared keys, since a file leaves out an option that is off.
import type { RuleKey } from "../api/ruleKeys";
import { applies, choicesOf, isNumber, labelOf, type Table } from "./keys";

export interface Sweep {
  /** Dotted. */
  key: string;
  label: string;
  /** Values to start from, with commas between. The present one is first, since a study compares the others with it. */
  values: string;
}

export interface SweepGroup {
  title: string;
  sweeps: Sweep[];
}

/** A number that differs enough from another to be worth a study. */
function nextNumber(value: number, { max }: RuleKey): number {
  const step = Math.max(1, Math.floor(value / 4));
  return value + step <= max ? value + step : value - step;
}

/** The other values to offer for a key. It is undefined for a key that cannot be swept, such as a grid. */
function othersFor(key: RuleKey, value: unknown): unknown[] | undefined {
  if (key.type === "bool") return [!value];
  if (key.type === "choice") return choicesOf(key).flatMap(([word]) => (word === value ? [] : [word]));
  if (isNumber(key)) return [nextNumber(Number(value), key)];
  if (key.type === "range" && Array.isArray(value)) return [[value[0], nextNumber(Number(value[1]), key)]];
  return undefined;
}

const written = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

/** A sweep for each of a table's keys that has a label and applies now. `fits` can hold back a value. */
export function sweepsOf(
  prefix: string,
  table: Table,
  keys: RuleKey[],
  fits: (name: string, value: unknown) => boolean = () => true,
): Sweep[] {
  return keys.flatMap((key) => {
    const value = table[key.name] ?? key.default;
    const others = othersFor(key, value)?.filter((other) => fits(key.name, other)) ?? [];
    if (!key.label || !applies(table, key) || others.length === 0) return [];
    return [{ key: prefix + key.name, label: labelOf(key), values: [value, ...others].map(written).join(", ") }];
  });
}

/** Names the setting in the server's refusal of a sweep as the menus do. It may be another one than that swept. */
export function sweepFault(message: string, groups: SweepGroup[]): string {
  const blamed = groups.flatMap(({ sweeps }) => sweeps).find(({ key }) => message.includes(` ${key}: `));
  return blamed ? message.replace(` ${blamed.key}: `, ` “${blamed.label}”: `) : message;
}
