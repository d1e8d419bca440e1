import { api } from "../api/client";
import type { RuleSet, SaveRulesCommand } from "../api/wire";
import { followRename } from "../home/plan";
import { choose } from "../ui/confirm";
import { findIn, freeName, isSameName, withName } from "./ruleSets";

/** Valid rules in their standard form, which are about to be saved. */
interface Saving {
  rules: RuleSet;
  /** The saved rule set that they are a change of, with the text on which the change was made. */
  own?: RuleSet;
}

const KEPT = "The one that is replaced can be restored for 30 days.";

/**
 * Saves rules, and asks before any others would be lost by that.
 * It returns what the lab has now, or undefined if the user has called the saving off.
 */
export async function saveRules({ rules, own }: Saving): Promise<RuleSet | undefined> {
  const ruleSets = await api.ruleSets();
  const keepsName = own !== undefined && isSameName(own.name, rules.name);
  // A copy under another name is made from the rule set that it leaves in place.
  const origin = own && !keepsName ? own.name : rules.origin;
  const save = (changes: Partial<SaveRulesCommand> = {}) => api.saveRules({ text: rules.text, origin, ...changes });

  const namesake = findIn(ruleSets.saved, rules);
  if (namesake) {
    if (namesake.text === rules.text) return namesake;
    const replace = { replaces: namesake.name, replacesText: namesake.text, origin: origin ?? namesake.origin };
    if (keepsName && namesake.text === own.text) return save(replace);
    const free = freeName(ruleSets, rules);
    const answer = await choose({
      title: `Replace ${namesake.name}?`,
      text:
        (keepsName ? "It has been changed elsewhere since you opened it." : "You have other rules of that name.") +
        ` ${KEPT} If you keep both, these rules are saved as ${free}.`,
      yes: "Replace",
      other: "Keep both",
      no: "Cancel",
    });
    if (!answer) return undefined;
    return save(answer === "other" ? { text: withName(rules.text, free) } : { ...replace, restorable: true });
  }

  // If the original has been changed elsewhere, a rename would erase that change.
  if (!own || findIn(ruleSets.saved, own)?.text !== own.text) return save();
  const answer = await choose({
    title: `Save as ${rules.name}`,
    text: `You can keep ${own.name} as it is, or rename it and save these rules in its place.`,
    yes: "Rename",
    other: "Keep both",
    no: "Cancel",
  });
  if (!answer) return undefined;
  if (answer === "other") return save();
  const renamed = await save({ replaces: own.name, replacesText: own.text, origin: own.origin });
  followRename(own, renamed.name);
  return renamed;
}
