import type { Remark } from "../api/wire";
import { sentence } from "../ui/words";

/** Whether a fault or a warning is about one of some dotted keys, or about a key inside one. */
export const isAbout = ({ key }: Remark, keys: string[]) => keys.some((wanted) => `${key}.`.startsWith(`${wanted}.`));

/**
 * Words a fault for the place on the screen that shows some keys, as in "Range: …".
 * Where several tables share that place, it names the table too, as in "Tank: Range: …".
 */
export function faultText({ key, text }: Remark, keys: string[]): string {
  const inner = key.split(".").slice(1);
  const names = inner.slice(-1);
  if (keys.length > 1 && inner.length > 1) names.unshift(...inner.slice(0, 1));
  return [...names.map((name) => name.replaceAll("_", " ")), text].map(sentence).join(": ");
}
