import { Play } from "lucide-preact";
import { useState } from "preact/hooks";
import type { GameInfo } from "../api/wire";
import { Diagram } from "../games/Diagram";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Choice, Sliders } from "../ui/fields";
import { messageOf, sentence } from "../ui/toast";
import { BotPicker } from "./BotPicker";
import { type Plan, planFor, startPlan } from "./plan";

const MODES = [
  ["bot", "Against a bot"],
  ["people", "Two players"],
  ["watch", "Watch bots"],
] as const;

const COLORS = [
  ["black", "Black"],
  ["random", "Random"],
  ["white", "White"],
] as const;

interface Props {
  game: GameInfo;
  onClose(): void;
  /** Asks whether a game in progress may be given up for this one. */
  mayStart?(): Promise<boolean>;
  onStarted?(): void;
}

export function NewGameDialog({ game, onClose, mayStart, onStarted }: Props) {
  const [plan, setPlan] = useState(planFor(game));
  const [error, setError] = useState("");
  const change = (changes: Partial<Plan>) => setPlan({ ...plan, ...changes });
  const [first, second] = plan.bots;
  async function start() {
    if (mayStart && !(await mayStart())) return;
    await startPlan(game, plan).then(onStarted, (failure) => setError(sentence(messageOf(failure))));
  }
  return (
    <Dialog title={`New game of ${game.title}`} kind="new-game" onClose={onClose}>
      <div class="plan">
        <Diagram board={{ game: game.id, rules: plan.rules, settings: plan.settings }} />
        <Choice
          label="Rules"
          value={plan.rules}
          choices={game.ruleSets.map(({ id, name }) => [id, name])}
          note={game.ruleSets.find(({ id }) => id === plan.rules)?.summary}
          onChange={(rules) => change({ rules })}
        />
        <Sliders options={game.settings ?? []} values={plan.settings} onChange={(settings) => change({ settings })} />
      </div>
      <div class="plan">
        <Choice label="Players" value={plan.mode} choices={MODES} onChange={(mode) => change({ mode })} />
        {plan.mode !== "people" && (
          <BotPicker
            label={plan.mode === "bot" ? "Opponent" : "Black"}
            bots={game.bots}
            value={first}
            onChange={(bot) => change({ bots: [bot, second] })}
          />
        )}
        {plan.mode === "watch" && (
          <BotPicker label="White" bots={game.bots} value={second} onChange={(bot) => change({ bots: [first, bot] })} />
        )}
        {plan.mode === "bot" && (
          <Choice
            label="Your color (Black moves first)"
            value={plan.color}
            choices={COLORS}
            onChange={(color) => change({ color })}
          />
        )}
      </div>
      <footer>
        {error && <p class="prompt alarm">{error}</p>}
        <Button look="primary" icon={Play} autofocus onClick={start}>
          Start
        </Button>
      </footer>
    </Dialog>
  );
}
