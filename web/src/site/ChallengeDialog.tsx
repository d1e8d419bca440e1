import { Send } from "lucide-preact";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import { siteApi } from "../api/site";
import type { GameInfo, Playtest, SiteOffer } from "../api/wire";
import { navigate } from "../app/router";
import { remembered } from "../app/settings";
import { isMember } from "../app/site";
import { CLOCK_OPTIONS, COLORS, offeredRuleSets, savedIn, timeControlOf, USUAL_CLOCK } from "../home/plan";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Failure, useAttempt } from "../ui/Failure";
import { Choice, Menu, Sliders, Switch, TextField } from "../ui/fields";
import { useLoad } from "../ui/useLoad";

const OPPONENTS = [
  ["lobby", "Anyone"],
  ["link", "By a link"],
  ["name", "By name"],
] as const;

type Opponent = (typeof OPPONENTS)[number][0];

const OPPONENT_NOTES: Record<Opponent, string | undefined> = {
  lobby: "Your game is listed in the lobby.",
  link: "You get a link to send. Your friend needs no account.",
  name: undefined,
};

const PACES = [
  ["live", "Live"],
  ["days", "Correspondence"],
] as const;

const DAY_OPTIONS = [{ name: "days", label: "Days for each move", min: 1, max: 14, step: 1, default: 3 }];

/** What a player chose for their last challenge. */
interface Habit {
  game?: string;
  pace: "live" | "days";
  /** The values of all sliders of time. */
  time: Record<string, number>;
  rated: boolean;
}

const habit = remembered<Habit>("challenge", { pace: "live", time: { ...USUAL_CLOCK, days: 3 }, rated: false });

/** A saved rule set's name gets this in the menu, so that it is never taken for a built-in one's ID. */
const OWN = "own:";

interface Props {
  /** The games to choose from. */
  games: GameInfo[];
  opponent?: Opponent;
  to?: string;
  playtest?: Playtest;
  onClose(): void;
}

export function ChallengeDialog({ games, playtest, onClose, ...first }: Props) {
  const ruleSets = useLoad(api.ruleSets, "rules").value;
  const [chosen, setChosen] = useState({
    ...habit.value,
    opponent: first.to ? "name" : (first.opponent ?? "lobby"),
    to: first.to ?? "",
    rules: "standard",
    settings: {} as Record<string, number>,
    color: "random" as (typeof COLORS)[number][0],
  });
  const { error, attempt } = useAttempt();
  const change = (changes: Partial<typeof chosen>) => setChosen({ ...chosen, ...changes });
  const { opponent, to, rules, settings, pace, time, color } = chosen;
  const game = games.find(({ id }) => id === chosen.game) ?? games[0];
  if (!game) return null;
  const saved = savedIn(game, ruleSets);
  const own = saved.find(({ name }) => OWN + name === rules);
  const usualSettings = (game.settings ?? []).every(({ name, default: usual }) => (settings[name] ?? usual) === usual);
  const mayRate = isMember.value && !playtest && !own && usualSettings;
  const rated = mayRate && chosen.rated;

  const offer: SiteOffer = {
    game: game.id,
    ...(playtest ? { playtest: playtest.id } : own ? { ruleText: own.text } : { rules, settings }),
    ...(pace === "live" ? { clock: timeControlOf(time) } : { days: time.days }),
    rated,
    seat: rated || color === "random" ? undefined : Number(color === "white"),
    listed: opponent === "lobby",
    to: opponent === "name" ? to.trim() : undefined,
  };
  async function send() {
    const { id } = await siteApi.offer(offer);
    habit.value = { game: offer.game, pace, time, rated: chosen.rated };
    navigate(`/challenge/${id}`);
  }

  return (
    <Dialog
      title={`Play ${playtest?.name ?? (games.length > 1 ? "" : game.title)} with a person`}
      kind="challenge"
      {...{ onClose }}
    >
      {games.length > 1 && (
        <Choice
          label="Game"
          value={game.id}
          choices={games.map(({ id, title }) => [id, title])}
          onChange={(game) => change({ game, rules: "standard", settings: {} })}
        />
      )}
      {!playtest && (
        <Menu
          label="Rules"
          value={rules}
          choices={[
            ...offeredRuleSets(game).map(({ id, name }) => [id, name] as const),
            ...saved.map(({ name }) => [OWN + name, `${name} (yours)`] as const),
          ]}
          onChange={(rules) => change({ rules })}
        />
      )}
      {!playtest && !own && (
        <Sliders options={game.settings ?? []} values={settings} onChange={(settings) => change({ settings })} />
      )}
      <Choice
        label="Opponent"
        value={opponent}
        choices={OPPONENTS}
        note={OPPONENT_NOTES[opponent]}
        onChange={(opponent) => change({ opponent })}
      />
      {opponent === "name" && <TextField label="Their name" value={to} onChange={(to) => change({ to })} />}
      <Choice label="Time" value={pace} choices={PACES} onChange={(pace) => change({ pace })} />
      <Sliders
        options={pace === "live" ? CLOCK_OPTIONS : DAY_OPTIONS}
        values={time}
        onChange={(time) => change({ time })}
      />
      {mayRate && <Switch label="Rated" on={rated} onChange={(rated) => change({ rated })} />}
      {!mayRate && !playtest && (
        <p class="note">
          {isMember.value ? "Only the built-in rules, as they are, can be rated." : "Members can play rated games."}
        </p>
      )}
      {rated ? (
        <p class="note">Chance decides the colors. There are no takebacks, and the engine stays out of the game.</p>
      ) : (
        <Choice
          label="Your color (Black moves first)"
          value={color}
          choices={COLORS}
          onChange={(color) => change({ color })}
        />
      )}
      <footer>
        <Failure error={error} />
        <Button look="primary" icon={Send} disabled={offer.to === ""} onClick={() => attempt(send)}>
          Offer the game
        </Button>
      </footer>
    </Dialog>
  );
}
