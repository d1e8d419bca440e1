import { Download, Eye, FlaskConical, Trash2 } from "lucide-preact";
import { siteApi } from "../api/site";
import type { Interval, Playtest, PlaytestFindings, SiteFigures, SiteTestGame } from "../api/wire";
import { linkTo, navigate, replaceAddress } from "../app/router";
import { mayStudy } from "../app/site";
import { DeadEnd, TopBar } from "../app/TopBar";
import { analysisAddress } from "../board/ShareDialog";
import { startStudy } from "../lab/actions";
import { downloadFromServer } from "../library/download";
import { Button, IconButton, LinkButton } from "../ui/Button";
import { confirm } from "../ui/confirm";
import { CopyField } from "../ui/fields";
import { useLoad } from "../ui/useLoad";
import { counted, dateAndTime, percent, sentence } from "../ui/words";

/** The lists show this many. The files have all. */
const SHOWN = 100;

const FILES = [
  ["answers.csv", "Answers as CSV"],
  ["games.csv", "Games as CSV"],
  ["games.pgn", "Games as PGN"],
] as const;

/** What a playtest has shown, for its designer. */
export function FindingsScreen({ id }: { id: string }) {
  const { value, ...failure } = useLoad(() => Promise.all([siteApi.playtest(id), siteApi.findings(id)]), id);
  if (failure.error) return <DeadEnd title="These results cannot be shown" {...failure} />;
  if (!value) return <TopBar />;
  const [playtest, findings] = value;

  async function unpublish() {
    const text = "Its link will stop working, and its results and answers will be gone for good. Export them first.";
    if (!(await confirm({ title: "Take this playtest down?", text, yes: "Take it down", no: "Keep it" }))) return;
    await siteApi.unpublish(id);
    replaceAddress("/lab");
  }

  return (
    <>
      <TopBar tab={`Playtest: ${playtest.name}`} />
      <main class="site findings">
        <header>
          <h1>
            <bdi>{playtest.name}</bdi> <span class="note">version {playtest.version}</span>
          </h1>
          <LinkButton icon={Eye} to={`/playtest/${id}`}>
            As testers see it
          </LinkButton>
        </header>
        <CopyField label="Link for your testers" value={`${location.origin}/playtest/${id}`} />
        <Figures {...{ playtest, findings }} />
        <Answers findings={findings} />
        <Games id={id} games={findings.games} />
        <footer class="row">
          {FILES.map(([name, label]) => (
            <Button key={name} icon={Download} onClick={() => downloadFromServer(siteApi.fileAddress(id, name), name)}>
              {label}
            </Button>
          ))}
          <Button icon={Trash2} onClick={unpublish}>
            Take down
          </Button>
        </footer>
      </main>
    </>
  );
}

function Estimate({ of, write }: { of?: Interval; write(value: number): string }) {
  if (!of) return <td>–</td>;
  return (
    <td>
      {write(of.value)}{" "}
      <span class="note">
        {write(of.low)} to {write(of.high)}
      </span>
    </td>
  );
}

function Figures({ playtest, findings }: { playtest: Playtest; findings: PlaytestFindings }) {
  const columns = [findings.betweenPeople, findings.againstBots, findings.bots];
  const row = (
    title: string,
    pick: (figures: SiteFigures) => Interval | undefined,
    write: (value: number) => string,
  ) => (
    <tr>
      <th>{title}</th>
      {columns.map((figures, i) => (
        <Estimate key={i} of={figures && pick(figures)} write={write} />
      ))}
    </tr>
  );
  return (
    <section class="panel">
      <h2>Figures</h2>
      <table>
        <thead>
          <tr>
            <td />
            <th>Two people</th>
            <th>A person and a bot</th>
            <th>{findings.study ? <a {...linkTo(`/studies/${findings.study}`)}>Two bots</a> : "Two bots"}</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th>Games</th>
            {columns.map((figures, i) => (
              <td key={i}>{figures?.games ?? 0}</td>
            ))}
          </tr>
          {row("First player's score", ({ firstSeatScore }) => firstSeatScore, percent)}
          {row("Draws", ({ drawRate }) => drawRate, percent)}
          {row(
            "Length in plies",
            ({ plies }) => plies,
            (plies) => plies.toFixed(0),
          )}
        </tbody>
      </table>
      <p class="note">
        The ranges are 95% intervals. They take each game as independent, so they are too narrow if a few people played
        most of them.
      </p>
      {!findings.bots &&
        (mayStudy.value ? (
          <Button icon={FlaskConical} onClick={() => startStudy(playtest)}>
            Study these rules with bots
          </Button>
        ) : (
          <p class="note">The bots' figures come from a study, which this site's admin can let you run.</p>
        ))}
    </section>
  );
}

function Answers({ findings: { answers, mark } }: { findings: PlaytestFindings }) {
  return (
    <section class="panel">
      <h2>{counted(answers.length, "answer")}</h2>
      {mark && (
        <p>
          The mean mark is <b>{mark.value.toFixed(1)}</b> of 5 ({mark.low.toFixed(1)} to {mark.high.toFixed(1)}).
        </p>
      )}
      {answers.length === 0 && <p class="note">Testers are asked for a mark and a comment after their game.</p>}
      {answers.slice(0, SHOWN).map(({ name, mark, comment, atMs = 0 }) => (
        <article key={`${name} ${atMs}`}>
          <b>{mark} of 5</b>{" "}
          <span class="note">
            {name} · {dateAndTime(atMs)}
          </span>
          <p dir="auto">{comment}</p>
        </article>
      ))}
    </section>
  );
}

function Games({ id, games }: { id: string; games: SiteTestGame[] }) {
  async function open(game: string) {
    const { moves = [], ...start } = await siteApi.testGame(id, game);
    navigate(analysisAddress({ ...start, moves }));
  }
  if (games.length === 0) return null;
  return (
    <section>
      <h2>Games</h2>
      <ul class="entries">
        {games.slice(0, SHOWN).map(({ id, players, outcome, score, plies, atMs }) => (
          <li key={id} class="panel">
            <div>
              <b>
                {players[0]} {score === 0.5 ? "½–½" : `${score}–${1 - score}`} {players[1]}
              </b>
              <span class="note">
                {sentence(outcome.reason ?? "")}, after {counted(plies, "ply", "plies")} · {dateAndTime(atMs)}
              </span>
            </div>
            <IconButton icon={Eye} label="Replay this game" onClick={() => open(id)} />
          </li>
        ))}
      </ul>
    </section>
  );
}
