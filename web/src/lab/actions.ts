import { api } from "../api/client";
import type { GameInfo, RuleSet, RuleSetList, StudyCommand } from "../api/wire";
import { navigate } from "../app/router";
import { planFor, startPlan } from "../home/plan";
import { downloadBlob } from "../ui/download";
import { toastError } from "../ui/toast";
import { distance, nearestTo } from "./settings";

export const USUAL_GAMES = 1000;

export function playRules(game: GameInfo, { text }: RuleSet) {
  startPlan(game, planFor(game), { gameRef: { game: game.id, ruleText: text } }).catch(toastError);
}

export async function startStudy({ game, text }: RuleSet, options: Partial<StudyCommand> = {}) {
  const { id } = await api.startStudy({ game, ruleText: text, games: USUAL_GAMES, ...options });
  navigate(`/studies/${id}`);
}

async function studyChange(rules: RuleSet) {
  const origin = nearestTo(rules, (await api.ruleSets()).builtIn);
  await startStudy(rules, { againstText: origin && distance(rules, origin) > 0 ? origin.text : undefined });
}

export const studyRules = (rules: RuleSet) => studyChange(rules).catch(toastError);

export function exportRules({ name, text }: RuleSet) {
  downloadBlob(new Blob([text]), `${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.toml`);
}

/** A name for a copy, which no other rule set of its game has. */
export function freeName({ builtIn, saved }: RuleSetList, { game, name }: RuleSet): string {
  const taken = (wanted: string) =>
    [...builtIn, ...saved].some((set) => set.game === game && set.name.toLowerCase() === wanted.toLowerCase());
  let free = name;
  const stem = name.slice(0, 70).replace(/ \d+$/, "");
  for (let copy = 2; taken(free); copy++) free = `${stem} ${copy}`;
  return free;
}
