import { GraduationCap } from "lucide-preact";
import type { GameInfo } from "../api/wire";
import { linkTo } from "../app/router";
import { gameUI } from "../games";
import type { Task } from "../games/contract";
import "./learn.css";

export interface TaughtRuleSet {
  id: string;
  name: string;
  tasks: Task[];
}

/** The built-in rule sets that have a tutorial of their own. */
export function taughtRuleSets(game: GameInfo): TaughtRuleSet[] {
  return game.ruleSets.flatMap(({ id, name }) => {
    const tasks = gameUI(game.id).ruleSetTutorials?.[id];
    return tasks ? [{ id, name, tasks }] : [];
  });
}

/** A link to the tutorial of a built-in rule set, if it has one. */
export function TutorialLink({ game, rules }: { game: GameInfo; rules?: string }) {
  const ruleSet = taughtRuleSets(game).find(({ id }) => id === rules);
  if (!ruleSet) return null;
  return (
    <a class="tutorial-link" {...linkTo(`/learn/${game.id}?rules=${ruleSet.id}`)}>
      <GraduationCap aria-hidden="true" size={18} />
      Learn what differs in {ruleSet.name}
    </a>
  );
}
