import { signal } from "@preact/signals";
import { api } from "../api/client";
import type { RuleSet } from "../api/wire";
import { navigate } from "../app/router";
import { noteChange } from "../library/changes";
import { toast } from "../ui/toast";
import { counted, messageOf } from "../ui/words";
import { addressOf } from "./draft";
import { findIn, freeName, withName } from "./ruleSets";
import { saveRules } from "./saving";

/** Why files of the last import were refused. The lab's screen shows it. */
export const importFaults = signal<string[]>([]);

export const isRuleFile = ({ name }: File) => /\.toml(\.txt)?$/i.test(name);

async function check(file: Blob): Promise<RuleSet> {
  const { fault, line, text = "", base, preview } = await api.checkRules(file);
  if (!preview) throw new Error([line && `line ${line}`, fault?.key, fault?.text].filter(Boolean).join(": "));
  return { game: preview.rules.game, name: preview.rules.name, text, origin: base };
}

async function importFile(file: File): Promise<RuleSet | undefined> {
  const rules = await check(file);
  const ruleSets = await api.ruleSets();
  const builtIn = findIn(ruleSets.builtIn, rules);
  if (!builtIn) return saveRules({ rules });
  // No saved set can have a built-in one's name. Each import of the file gets the same one, and so can replace the last.
  const name = freeName({ ...ruleSets, saved: [] }, rules);
  const renamed = await check(new Blob([withName(rules.text, name)]));
  return saveRules({ rules: { ...renamed, origin: builtIn.name } });
}

/** Saves rule files. It opens a single one in the editor, and shows the lab for several or for a fault. */
export async function importRules(files: File[]) {
  const imported: RuleSet[] = [];
  const faults: string[] = [];
  for (const file of files) {
    try {
      const set = await importFile(file);
      if (set) imported.push(set);
    } catch (failure) {
      faults.push(`${file.name}: ${messageOf(failure)}`);
    }
  }
  importFaults.value = faults;
  noteChange();
  const [first] = imported;
  if (first) toast(`Imported ${imported.length > 1 ? counted(imported.length, "rule set") : first.name}.`);
  if (faults.length > 0 || imported.length > 1) navigate("/lab");
  else if (first) navigate(addressOf(first));
}
