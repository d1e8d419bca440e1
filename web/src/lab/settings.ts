import { parse } from "smol-toml";
import type { RuleSet } from "../api/wire";

type Setting = [key: string, value: string];

const HEADER = ["format", "game", "name"];

function flatten(table: object, prefix = ""): Setting[] {
  return Object.entries(table).flatMap(([name, value]): Setting[] => {
    if (typeof value === "object" && !Array.isArray(value)) return flatten(value, `${prefix}${name}.`);
    return [[prefix + name, typeof value === "string" ? value : JSON.stringify(value)]];
  });
}

/** Each setting of a rule set by its dotted key, with its value. */
export const settingsOf = ({ text }: RuleSet) => flatten(parse(text)).filter(([key]) => !HEADER.includes(key));

/** How much two rule sets differ. A picture of the board counts row by row, since it tells best where a set came from. */
export function distance(one: RuleSet, other: RuleSet): number {
  const [ours, theirs] = [one, other].map(
    (set) =>
      new Set(settingsOf(set).flatMap(([key, value]) => value.split("\n").map((row, i) => `${key} ${i} ${row}`))),
  );
  const lacks = (of?: Set<string>, among?: Set<string>) => [...(of ?? [])].filter((part) => !among?.has(part)).length;
  return lacks(ours, theirs) + lacks(theirs, ours);
}

/** The rule set from which another was most likely made. */
export function nearestTo(rules: RuleSet, sets: RuleSet[]): RuleSet | undefined {
  return sets.filter(({ game }) => game === rules.game).toSorted((a, b) => distance(rules, a) - distance(rules, b))[0];
}
