import { api } from "../api/client";
import type { BotInfo, Color, Frame, GameInfo, Ref, RuleSet, RuleSetList, Setup } from "../api/wire";
import { navigate } from "../app/router";
import { ownName, remembered } from "../app/settings";
import { otherSeat, type Seat, seatOf } from "../board/seats";
import { gameUI } from "../games";
import { noteChange } from "../library/changes";

export interface BotChoice {
  name: string;
  options: Record<string, number>;
}

/** What a player chose for a new game. */
export interface Plan {
  mode: "bot" | "friend" | "people" | "watch";
  color: Color | "random";
  rules: string;
  settings: Record<string, number>;
  /** The name of a rule set from the lab, which overrides `rules` and `settings`. */
  saved?: string;
  /** The opponent; and, for a game to watch, the bot that starts as White. */
  bots: [BotChoice, BotChoice];
  /** Has the keys `minutes` and `increment` (in seconds), which name the dialog's sliders. */
  clock?: Record<string, number>;
}

/** A position from which to play on. */
export interface Origin {
  gameRef: Ref;
  /** This is absent for the usual starting position. */
  frame?: Frame;
}

export const COLORS = [
  ["black", "Black"],
  ["random", "Random"],
  ["white", "White"],
] as const;

export const USUAL_CLOCK = { minutes: 10, increment: 5 };

export const CLOCK_OPTIONS = [
  { name: "minutes", label: "Minutes each", min: 1, max: 90, step: 1, default: USUAL_CLOCK.minutes },
  { name: "increment", label: "Seconds added each move", min: 0, max: 60, step: 1, default: USUAL_CLOCK.increment },
];

export const timeControlOf = ({ minutes = 0, increment = 0 }: Record<string, number>) => ({
  initialMs: 60_000 * minutes,
  incrementMs: 1000 * increment,
});

const plans = remembered<Record<string, Plan>>("plans", {});

/** The built-in rule sets, with a game's alternative next to the standard one. */
export function offeredRuleSets({ id, ruleSets }: GameInfo): GameInfo["ruleSets"] {
  const isFirst = (rules: string) => ["standard", gameUI(id).alternative?.rules].includes(rules);
  return ruleSets.toSorted((a, b) => Number(isFirst(b.id)) - Number(isFirst(a.id)));
}

export const hasPlayed = (game: GameInfo) => game.id in plans.value;

function usualPlan(game: GameInfo): Plan {
  const bot = { name: game.bots[0]?.name ?? "random", options: {} };
  return { mode: "bot", color: "random", rules: "standard", settings: {}, bots: [bot, bot] };
}

/** The last plan for a game, if it can still be played. */
export function planFor(game: GameInfo): Plan {
  const last = plans.value[game.id];
  const known = (bot: BotChoice) => game.bots.some(({ name }) => name === bot.name);
  if (last?.bots?.every(known) && game.ruleSets.some(({ id }) => id === last.rules)) return last;
  return usualPlan(game);
}

const botOf = (game: GameInfo, { name }: BotChoice) => game.bots.find((bot) => bot.name === name);

/** The alternative that a value stands for, if its option is chosen by name. */
function alternativeOf(bot: BotInfo | undefined, option: string, value: number) {
  return bot?.options?.find(({ name }) => name === option)?.alternatives?.[value];
}

function specOf(game: GameInfo, choice: BotChoice): string {
  const { name, options } = choice;
  const settings = Object.entries(options).map(
    ([option, value]) => `${option}=${alternativeOf(botOf(game, choice), option, value)?.name ?? value}`,
  );
  return settings.length > 0 ? `${name}:${settings.join()}` : name;
}

function seatsOf(game: GameInfo, plan: Plan, black: Seat): Pick<Setup, "bots" | "guest" | "name" | "shuffle"> {
  const { mode, color, bots } = plan;
  const opponent = color === "white" ? black : otherSeat(black);
  const shuffle = color === "random";
  const seated = (seat: Seat, bot: string, other: string): [string, string] =>
    seat === 0 ? [bot, other] : [other, bot];
  if (mode === "people") return { bots: ["", ""] };
  if (mode === "watch") return { bots: seated(black, specOf(game, bots[0]), specOf(game, bots[1])) };
  if (mode === "friend") return { bots: ["", ""], guest: opponent, name: ownName.value, shuffle };
  return { bots: seated(opponent, specOf(game, bots[0]), ""), shuffle };
}

/** Whether a bot is titled by the value of its first option, as "Level 3" is. */
export const isNumbered = (bot: BotInfo | undefined) => bot !== undefined && bot.options?.[0]?.name === bot.name;

function titleOf(game: GameInfo, choice: BotChoice): string {
  const { name, options } = choice;
  const bot = botOf(game, choice);
  const number = isNumbered(bot) ? [options[name] ?? bot?.options?.[0]?.default] : [];
  // The first alternative is the usual one, which goes without saying.
  const named = Object.entries(options).flatMap(
    ([option, value]) => (value > 0 && alternativeOf(bot, option, value)?.title) || [],
  );
  return [bot?.title ?? name, ...number, ...named].join(" ");
}

export function describePlan(game: GameInfo, plan: Plan): string {
  const bot = titleOf(game, plan.bots[0]);
  const who = { bot: `Against ${bot}`, friend: "With a friend", people: "Two players", watch: "Watch two bots" }[
    plan.mode
  ];
  const rules = plan.saved ?? game.ruleSets.find(({ id }) => id === plan.rules)?.name;
  const settings = Object.entries(plan.saved ? {} : plan.settings).map(([name, value]) => `${name} ${value}`);
  const clock = plan.clock ? [`${plan.clock.minutes}+${plan.clock.increment}`] : [];
  return [who, rules, ...settings, ...clock].join(" · ");
}

export async function startGame(setup: Setup) {
  const { id } = await api.open(setup);
  navigate(`/game/${id}`);
}

export const savedIn = (game: GameInfo, ruleSets?: RuleSetList) =>
  ruleSets?.saved.filter((set) => set.game === game.id) ?? [];

/** The plan, with its built-in rules if its saved ones are gone. It is unchanged while the list is not known. */
export function withKnownRules(game: GameInfo, plan: Plan, ruleSets?: RuleSetList): Plan {
  const isGone = ruleSets && !savedIn(game, ruleSets).some(({ name }) => name === plan.saved);
  return isGone ? { ...plan, saved: undefined } : plan;
}

/** Keeps the one-click plan on a saved rule set that gets a new name. */
export function followRename({ game, name }: RuleSet, newName: string) {
  const plan = plans.value[game];
  if (plan?.saved === name) plans.value = { ...plans.value, [game]: { ...plan, saved: newName } };
}

/** The plan's rules. It gives the built-in ones if the saved ones are not in the list. */
export function refOf(game: GameInfo, { rules, settings, saved }: Plan, ruleSets?: RuleSetList): Ref {
  const own = savedIn(game, ruleSets).find(({ name }) => name === saved);
  return own ? { game: game.id, ruleText: own.text } : { game: game.id, rules, settings };
}

/** The rules that a plan names, and never any others. */
async function namedRules(game: GameInfo, plan: Plan): Promise<Ref> {
  const ref = refOf(game, plan, plan.saved ? await api.ruleSets() : undefined);
  if (!plan.saved || ref.ruleText) return ref;
  noteChange();
  throw new Error(`${plan.saved} has been deleted or renamed, so no game was started.`);
}

export async function startPlan(game: GameInfo, plan: Plan, origin?: Origin) {
  const { clock } = plan;
  const gameRef = origin?.gameRef ?? (await namedRules(game, plan));
  if (plan.mode === "friend") await api.listenForGuests();
  await startGame({
    ...gameRef,
    ...seatsOf(game, plan, origin?.frame ? seatOf(origin.frame, "black") : 0),
    clock: clock && timeControlOf(clock),
  });
  // An invitation is never the one-click plan, since it opens a port.
  if (!origin && plan.mode !== "friend") plans.value = { ...plans.value, [game.id]: plan };
}

function againstLevel(plan: Plan, level: number): Plan {
  return { ...plan, saved: undefined, mode: "bot", bots: [{ name: "level", options: { level } }, plan.bots[1]] };
}

/** Starts a game like the last one, against a level. */
export const startLevel = (game: GameInfo, level: number) => startPlan(game, againstLevel(planFor(game), level));

/** Starts the game that follows the tutorial, whatever was played before. */
export const startFirstGame = (game: GameInfo, rules = "standard") =>
  startPlan(game, { ...againstLevel(usualPlan(game), 1), color: "black", rules });
