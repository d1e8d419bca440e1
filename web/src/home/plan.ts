import { api } from "../api/client";
import type { BotInfo, Color, GameInfo, Setup } from "../api/wire";
import { navigate } from "../app/router";
import { remembered } from "../app/settings";

export interface BotChoice {
  name: string;
  options: Record<string, number>;
}

/** What a player chose for a new game. */
export interface Plan {
  mode: "bot" | "people" | "watch";
  color: Color | "random";
  rules: string;
  settings: Record<string, number>;
  /** The opponent; and, for a game to watch, the bot that starts as White. */
  bots: [BotChoice, BotChoice];
}

const plans = remembered<Record<string, Plan>>("plans", {});

/** The last plan for a game, if it can still be played. */
export function planFor(game: GameInfo): Plan {
  const last = plans.value[game.id];
  const known = (bot: BotChoice) => game.bots.some(({ name }) => name === bot.name);
  if (last?.bots?.every(known) && game.ruleSets.some(({ id }) => id === last.rules)) return last;
  const bot = { name: game.bots[0]?.name ?? "random", options: {} };
  return { mode: "bot", color: "random", rules: "standard", settings: {}, bots: [bot, bot] };
}

function specOf({ name, options }: BotChoice): string {
  const settings = Object.entries(options).map(([option, value]) => `${option}=${value}`);
  return settings.length > 0 ? `${name}:${settings.join()}` : name;
}

function seatsOf({ mode, color, bots }: Plan): [string, string] {
  if (mode === "people") return ["", ""];
  if (mode === "watch") return [specOf(bots[0]), specOf(bots[1])];
  return color === "white" ? [specOf(bots[0]), ""] : ["", specOf(bots[0])];
}

/** Whether a bot goes by the number of its first option, as a level does. */
export const isNumbered = (bot: BotInfo | undefined) => bot !== undefined && bot.options?.[0]?.name === bot.name;

function titleOf(game: GameInfo, { name, options }: BotChoice): string {
  const bot = game.bots.find((bot) => bot.name === name);
  return isNumbered(bot) ? `${bot?.title} ${options[name] ?? bot?.options?.[0]?.default}` : (bot?.title ?? name);
}

export function describePlan(game: GameInfo, plan: Plan): string {
  const bot = titleOf(game, plan.bots[0]);
  const who = { bot: `Against ${bot}`, people: "Two players", watch: "Watch two bots" }[plan.mode];
  const rules = game.ruleSets.find(({ id }) => id === plan.rules)?.name;
  return [who, rules, ...Object.entries(plan.settings).map(([name, value]) => `${name} ${value}`)].join(" · ");
}

export async function startGame(setup: Setup) {
  navigate(`/game/${(await api.open(setup)).id}`);
}

export async function startPlan(game: GameInfo, plan: Plan) {
  const shuffle = plan.mode === "bot" && plan.color === "random";
  await startGame({ game: game.id, rules: plan.rules, settings: plan.settings, bots: seatsOf(plan), shuffle });
  plans.value = { ...plans.value, [game.id]: plan };
}
