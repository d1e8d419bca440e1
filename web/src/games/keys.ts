// Helpers for the keys of a rule file. Go declares those, and api/ruleKeys.ts is generated from the declarations.
import type { RuleKey } from "../api/ruleKeys";

/** One table of a parsed rule file. */
export type Table = Readonly<Record<string, unknown>>;

/** Finds a key by its dotted name. The key "pieces.*" stands for the table of any piece. */
export function keyAt(keys: RuleKey[], dotted: string): RuleKey {
  const [name, ...inner] = dotted.split(".");
  const key = keys.find((each) => each.name === name);
  if (!key) throw new Error(`Rule files have no key ${dotted}.`);
  return inner.length > 0 ? keyAt(key.parts ?? [], inner.join(".")) : key;
}

/** The keys inside a table, which is given by its dotted name. */
export const partsOf = (keys: RuleKey[], dotted: string) => keyAt(keys, dotted).parts ?? [];

/** A table in which each key has its default. */
export const defaultsOf = (keys: RuleKey[]): Table => Object.fromEntries(keys.map((key) => [key.name, key.default]));

/** The value under a dotted name, if the table has one. */
function valueAt(table: Table, dotted: string): unknown {
  const [name = "", ...inner] = dotted.split(".");
  const value = table[name];
  if (inner.length === 0) return value;
  return value && typeof value === "object" ? valueAt({ ...value }, inner.join(".")) : undefined;
}

/** Whether a key means anything in its table now. For example, only a piece that fires shells reloads. */
export function applies(table: Table, { condition }: RuleKey): boolean {
  if (!condition) return true;
  // A file leaves out a number that is 0.
  const word = String(valueAt(table, condition.key) ?? 0);
  return condition.words.includes(word) !== (condition.unless ?? false);
}

/** The keys of a table that get a plain field now. A grid or an inner table needs an editor of its own. */
export function fieldKeys(table: Table, keys: RuleKey[]): RuleKey[] {
  const isPlain = ({ type }: RuleKey) => ["bool", "int", "float", "choice", "letter"].includes(type);
  return keys.filter((key) => key.label && isPlain(key) && applies(table, key));
}

const blanksFor = (keys: RuleKey[]) => Object.fromEntries(keys.map((key) => [key.name, undefined]));

/** Puts a table's keys in their declared order, so that the same rules give the same text. */
export const inOrder = <T extends Table>(table: T, keys: RuleKey[]): T => ({ ...blanksFor(keys), ...table });

/**
 * Sets a key of a table. It also removes each key that no longer applies, since the server would refuse it.
 * An optional key is removed at its default, so that switching a rule on and off again is no change.
 */
export function withValue<T extends Table>(table: T, keys: RuleKey[], name: string, value: unknown): T {
  const changed = { ...table, [name]: value };
  const isNeedless = (key: RuleKey) => key.name === name && key.optional && value === key.default;
  const stale = keys.filter((key) => !applies(changed, key) || isNeedless(key));
  return inOrder({ ...changed, ...blanksFor(stale) }, keys);
}

export const isSwitch = (key: RuleKey) => key.type === "bool";
export const isNumber = (key: RuleKey) => key.type === "int" || key.type === "float";
export const labelOf = (key: RuleKey) => key.label ?? key.name;

/** The name under which changes to a key are undone together. A number changes with every digit that is typed. */
export const undoNameOf = (key: RuleKey) => (isNumber(key) ? key.name : undefined);

export const choicesOf = (key: RuleKey) => (key.choices ?? []).map(({ word, label }) => [word, label] as const);
