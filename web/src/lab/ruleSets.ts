import { parse, stringify } from "smol-toml";
import type { RuleSet, RuleSetList } from "../api/wire";
import { nearestTo } from "./settings";

export const LONGEST_NAME = 80;

type Named = Pick<RuleSet, "game" | "name">;

/** Names that differ only in capitals are one name. Going by way of capitals also makes "ß" equal to "ss". */
export const isSameName = (one: string, other: string) => one.toUpperCase() === other.toUpperCase();

export const findIn = (sets: RuleSet[], { game, name }: Named) =>
  sets.find((set) => set.game === game && isSameName(set.name, name));

export const find = ({ saved, builtIn }: RuleSetList, wanted: Named) => findIn([...saved, ...builtIn], wanted);

/** The name itself if no rule set of its game has it, or else the whole name with a number. */
export function freeName(ruleSets: RuleSetList, { game, name }: Named): string {
  const stem = name.replace(/ \(\d\d?\)$/, "");
  let free = name;
  for (let copy = 2; find(ruleSets, { game, name: free }); copy++) {
    const suffix = /\d$/.test(stem) ? ` (${copy})` : ` ${copy}`;
    const shortened = [...stem].slice(0, LONGEST_NAME - suffix.length).join("");
    free = shortened.trimEnd() + suffix;
  }
  return free;
}

export const withName = (text: string, name: string) => stringify({ ...parse(text), name });

/** The rule set from which a saved one was made. If that is unknown or gone, it is the most similar built-in one. */
export function originOf(ruleSets: RuleSetList, set: RuleSet): RuleSet | undefined {
  const known = set.origin && find(ruleSets, { game: set.game, name: set.origin });
  return known && known.name !== set.name ? known : nearestTo(set, ruleSets.builtIn);
}
