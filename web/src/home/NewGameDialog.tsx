import { Play } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { GameInfo } from "../api/wire";
import { onSite } from "../app/site";
import { gameUI } from "../games";
import { colorName } from "../games/contract";
import { Diagram } from "../games/Diagram";
import { TutorialLink } from "../learn/TutorialLink";
import { libraryChanges } from "../library/changes";
import { NameField } from "../play/Invitation";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Failure, useAttempt } from "../ui/Failure";
import { Choice, Menu, Sliders } from "../ui/fields";
import { useLoad } from "../ui/useLoad";
import { BotPicker } from "./BotPicker";
import {
  CLOCK_OPTIONS,
  COLORS,
  type Origin,
  offeredRuleSets,
  type Plan,
  planFor,
  refOf,
  savedIn,
  startPlan,
  USUAL_CLOCK,
  withKnownRules,
} from "./plan";

const MODES = [
  ["bot", "Against a bot"],
  ["friend", "Invite a friend"],
  ["people", "Two players"],
  ["watch", "Watch bots"],
] as const;

const CLOCKS = [
  ["off", "No clock"],
  ["on", "Timed"],
] as const;

interface Props {
  game: GameInfo;
  onClose(): void;
  origin?: Origin;
  /** The players to offer first, in place of the last ones. */
  mode?: Plan["mode"];
  onStarted?(): void;
}

export function NewGameDialog({ game, onClose, origin, mode, onStarted }: Props) {
  const ruleSets = useLoad(api.ruleSets, libraryChanges.value).value;
  const saved = savedIn(game, ruleSets);
  const [chosen, setPlan] = useState<Plan>({
    ...planFor(game),
    ...(mode && { mode }),
    ...(origin?.frame && { mode: "bot", color: origin.frame.turn }),
  });
  const plan = withKnownRules(game, chosen, ruleSets);
  const { error, attempt } = useAttempt();
  const change = (changes: Partial<Plan>) => setPlan({ ...plan, ...changes });
  const gameRef = origin?.gameRef ?? refOf(game, plan, ruleSets);
  const [first, second] = plan.bots;
  async function start() {
    await startPlan(game, plan, origin);
    onStarted?.();
  }
  return (
    <Dialog title={origin ? "Play on from here" : `New game of ${game.title}`} kind="new-game" onClose={onClose}>
      <div class="plan">
        <Diagram Picture={gameUI(game.id).Picture} gameRef={gameRef} />
        {!origin && (
          <>
            <Choice
              label="Rules"
              value={plan.saved ? "" : plan.rules}
              choices={offeredRuleSets(game).map(({ id, name }) => [id, name])}
              note={game.ruleSets.find(({ id }) => id === gameRef.rules)?.summary}
              onChange={(rules) => change({ rules, saved: undefined })}
            />
            <TutorialLink game={game} rules={gameRef.rules} />
            {saved.length > 0 && (
              <Menu
                label="Or your own, from the lab"
                value={plan.saved ?? ""}
                choices={[["", "None"], ...saved.map(({ name }) => [name, name] as const)]}
                onChange={(name) => change({ saved: name || undefined })}
              />
            )}
            <Sliders
              options={plan.saved ? [] : (game.settings ?? [])}
              values={plan.settings}
              onChange={(settings) => change({ settings })}
            />
          </>
        )}
      </div>
      <div class="plan">
        <div class="modes">
          <Choice
            label="Players"
            value={plan.mode}
            choices={MODES.filter(([mode]) => !onSite || mode !== "friend")}
            note={
              plan.mode === "friend"
                ? "This lets devices on your network reach this one game, by a secret link."
                : undefined
            }
            onChange={(mode) => change({ mode })}
          />
        </div>
        {(plan.mode === "bot" || plan.mode === "watch") && (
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
        {plan.mode === "friend" && <NameField />}
        {(plan.mode === "bot" || plan.mode === "friend") && (
          <Choice
            label={`Your color (${colorName(origin?.frame?.turn ?? "black")} moves first)`}
            value={plan.color}
            choices={COLORS}
            onChange={(color) => change({ color })}
          />
        )}
        <Choice
          label="Clock"
          value={plan.clock ? "on" : "off"}
          choices={CLOCKS}
          onChange={(choice) => change({ clock: choice === "on" ? USUAL_CLOCK : undefined })}
        />
        {plan.clock && <Sliders options={CLOCK_OPTIONS} values={plan.clock} onChange={(clock) => change({ clock })} />}
      </div>
      <footer>
        <Failure error={error} />
        <Button look="primary" icon={Play} autofocus onClick={() => attempt(start)}>
          Start
        </Button>
      </footer>
    </Dialog>
  );
}
