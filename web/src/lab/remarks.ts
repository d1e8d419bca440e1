import type { CheckedRules, Remark, RuleSet } from "../api/wire";
import { sentence } from "../ui/words";
import { changedKeys } from "./settings";

/** Whether a fault or a warning is about one of some dotted keys, or about a key inside one. */
export const isAbout = ({ key }: Remark, keys: string[]) => keys.some((wanted) => `${key}.`.startsWith(`${wanted}.`));

/**
 * Words a fault for the place on the screen that shows some keys, as in "Range: …".
 * Where several tables share that place, it names the table too, as in "Tank: Range: …".
 */
export function faultText({ key, text }: Remark, keys: string[], titles: string[] = []): string {
  // A piece's name may have dots in it, so the key is cut after the place and not at each dot.
  const index = keys.findIndex((place) => isAbout({ key, text }, [place]));
  const place = keys[index] ?? key;
  const table = titles[index] ?? place.split(".").slice(1).join(".");
  const inner = key.slice(place.length).split(".").at(-1);
  const isShared = keys.length > 1 || titles.length > 0;
  const names = inner && !isShared ? [inner] : [table, inner ?? ""];
  return [...names.filter(Boolean).map((name) => name.replaceAll("_", " ")), text].map(sentence).join(": ");
}

/** The checker's warnings, and one for each table that has been changed though it has no effect. */
export function warningsOf(checked: CheckedRules | undefined, text: string, baseline: RuleSet | undefined): Remark[] {
  const { warnings = [], unused = [] } = checked ?? {};
  const changes = baseline ? changedKeys({ ...baseline, text }, baseline) : [];
  const isChanged = (table: Remark) => changes.some((key) => key.startsWith(`${table.key}.`));
  return [...warnings, ...unused.filter(isChanged)];
}
