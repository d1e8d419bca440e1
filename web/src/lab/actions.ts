import { api } from "../api/client";
import type { GameInfo, RuleSet, RuleSetList, StudyCommand, StudyEntry, StudyWishes } from "../api/wire";
import { navigate } from "../app/router";
import { planFor, startPlan } from "../home/plan";
import { noteChange } from "../library/changes";
import { downloadBlob } from "../ui/download";
import { toast } from "../ui/toast";
import { addressOf } from "./draft";
import { freeName, originOf, withName } from "./ruleSets";
import { distance } from "./settings";

export const USUAL_GAMES = 1000;

export function playRules(game: GameInfo, { text }: RuleSet) {
  return startPlan(game, planFor(game), { gameRef: { game: game.id, ruleText: text } });
}

const SEEDS = 1e9;

/** The seeds of the studies that were asked for without an answer, by their commands. Each may have started. */
const unanswered = new Map<string, number>();

async function startOnce(command: object, start: (seed: number) => Promise<StudyEntry>) {
  const key = JSON.stringify(command);
  const seed = unanswered.get(key) ?? Math.floor(Math.random() * SEEDS);
  const listed = unanswered.has(key) ? await api.studies() : [];
  unanswered.set(key, seed);
  const study = listed.find(({ design }) => design.seed === seed) ?? (await start(seed));
  unanswered.delete(key);
  navigate(`/studies/${study.id}`);
}

export function startStudy({ game, text }: RuleSet, options: Partial<StudyCommand> = {}) {
  const command = { game, ruleText: text, games: USUAL_GAMES, ...options };
  return startOnce(command, (seed) => api.startStudy({ ...command, seed }));
}

export function startSearch({ game, text }: RuleSet, wishes: StudyWishes) {
  const command = { game, ruleText: text, ...wishes };
  return startOnce(command, (seed) => api.startSearch({ ...command, seed }));
}

/** Opens rules in the editor. It saves them first, unless the lab has the same rules already. */
export async function saveAndEdit(set: RuleSet, origin: string) {
  const ruleSets = await api.ruleSets();
  const same = ruleSets.saved.find((saved) => saved.game === set.game && distance(saved, set) === 0);
  const text = withName(set.text, freeName(ruleSets, set));
  navigate(addressOf(same ?? (await api.saveRules({ text, origin }).finally(noteChange))));
}

export const printRules = ({ text }: RuleSet) => navigate("/print", text);

/** Starts a study of a rule set from the lab's list, against the one from which it was made. */
export function studyRules(ruleSets: RuleSetList, rules: RuleSet) {
  const origin = originOf(ruleSets, rules);
  return startStudy(rules, { againstText: origin && distance(rules, origin) > 0 ? origin.text : undefined });
}

/** Has the engine learn a rule set for five minutes, and then studies the rules with it. */
export const trainAndStudy = (rules: RuleSet) => startStudy(rules, { trainSeconds: 300 });

export async function duplicateRules(set: RuleSet) {
  // The list on the screen may be older than what another tab has saved.
  const name = freeName(await api.ruleSets(), set);
  // If the answer is lost, the list shows whether there is a copy.
  await api.saveRules({ text: withName(set.text, name), origin: set.name }).finally(noteChange);
  toast(`Saved as ${name}.`);
}

export const fileNameOf = (name: string, ending: string) =>
  `${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.${ending}`;

export function exportRules({ name, text }: RuleSet) {
  downloadBlob(new Blob([text]), fileNameOf(name, "toml"));
}
