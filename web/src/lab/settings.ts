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

/** The keys that two rule sets set differently, or that only one of them has. */
export function changedKeys(one: RuleSet, other: RuleSet): string[] {
  const ours = new Map(settingsOf(one));
  const theirs = new Map(settingsOf(other));
  return [...new Set([...ours.keys(), ...theirs.keys()])].filter((key) => ours.get(key) !== theirs.get(key));
}

/** The settings of a rule set, with one entry for each row of a grid. */
function entriesOf(set: RuleSet): Set<string> {
  const rowsOf = ([key, value]: Setting) => value.split("\n").map((row, i) => `${key} ${i} ${row}`);
  return new Set(settingsOf(set).flatMap(rowsOf));
}

/** How much two rule sets differ. A grid counts row by row, because the board tells best where a set came from. */
export function distance(one: RuleSet, other: RuleSet): number {
  const ours = entriesOf(one);
  const theirs = entriesOf(other);
  const shared = [...ours].filter((entry) => theirs.has(entry)).length;
  return ours.size + theirs.size - 2 * shared;
}

/** The rule set from which another was most likely made. */
export function nearestTo(rules: RuleSet, sets: RuleSet[]): RuleSet | undefined {
  const ofItsGame = sets.filter(({ game }) => game === rules.game);
  return ofItsGame.toSorted((a, b) => distance(rules, a) - distance(rules, b))[0];
}
