import { Download, Pause, Play, Plus } from "lucide-preact";
import { useRef } from "preact/hooks";
import { api } from "../api/client";
import type { GameInfo, StudyEntry, StudyState } from "../api/wire";
import { DeadEnd, TopBar } from "../app/TopBar";
import { downloadFromServer } from "../library/download";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { usePolling } from "../ui/usePolling";
import { counted, sentence } from "../ui/words";
import { Findings } from "./Findings";
import { Replays } from "./Replays";
import "./report.css";
import "./charts.css";

function filesOf({ wishes, training, findings }: StudyState): string[] {
  const summaries = ["report.html", "summary.json"];
  if (wishes) return findings ? summaries : [];
  return [...summaries, "games.csv", "games.pgn", ...(training ? ["engine.weights"] : [])];
}

/** The training that must still end before the study's own games. */
const dueTraining = ({ training }: StudyEntry) => (training?.done ? undefined : training);

export function progressOf(study: StudyEntry): string {
  const { finished, running, elsewhere, played, total } = study;
  const training = dueTraining(study);
  if (finished) return study.wishes ? "finished" : `finished, after ${counted(played, "game")}`;
  const activity = elsewhere ? "running in another copy of Quarrel" : "running";
  if (study.wishes) return `${running ? activity : "paused"}, at ${played}%`;
  const place = training
    ? `training the engine, at ${training.spentSeconds} of ${counted(training.seconds, "second")}`
    : `at ${played.toLocaleString("en")} of ${counted(total, "game")}`;
  return `${running ? activity : "paused"}, ${place}`;
}

// A rate measured over less time than this is mostly start-up cost.
const SETTLED_MS = 5000;

/** Estimates the time left from the games that were played while this screen was open. */
function useTimeLeft(study: StudyEntry | undefined): string {
  const first = useRef<{ played: number; at: number }>(undefined);
  if (!study?.running || study.extent.precision || dueTraining(study)) {
    first.current = undefined;
    return "";
  }
  first.current ??= { played: study.played, at: Date.now() };
  const games = study.played - first.current.played;
  const elapsed = Date.now() - first.current.at;
  if (games === 0 || elapsed < SETTLED_MS) return "";
  const leftMs = ((study.total - study.played) * elapsed) / games;
  return ` About ${counted(Math.ceil(leftMs / 60_000), "minute")} to go.`;
}

export function StudyScreen({ id, games }: { id: string; games: GameInfo[] }) {
  const {
    value: study,
    error,
    refresh,
  } = usePolling(
    () => api.study(id),
    ({ running, rebuilding = false }) => running || rebuilding,
  );
  const timeLeft = useTimeLeft(study);
  if (error && !study) return <DeadEnd title="This study cannot be shown" error={error} retry={refresh} />;
  if (!study) return <TopBar />;
  const { running, finished, elsewhere, rebuilding } = study;
  const training = dueTraining(study);
  return (
    <>
      <TopBar tab={study.title} />
      <main class="report">
        <h1>{study.title}</h1>
        <div class="run panel">
          <div>
            <p>
              {sentence(progressOf(study))}.{timeLeft}
              {rebuilding && " Its report and files are being brought up to date."}
            </p>
            {training && <progress value={training.spentSeconds} max={training.seconds} aria-label="Training" />}
            {!finished && !training && (
              <progress
                value={study.played}
                max={study.total}
                aria-label={study.wishes ? "Progress" : "Games played"}
              />
            )}
          </div>
          {!finished && !elsewhere && (
            <Button
              look="primary"
              icon={running ? Pause : Play}
              onClick={() => api.commandStudy(id, running ? "pause" : "resume").finally(refresh)}
            >
              {running ? "Pause" : "Resume"}
            </Button>
          )}
          {finished && !running && !study.wishes && (
            <Button icon={Plus} onClick={() => api.extendStudy(id, 2 * study.extent.games).finally(refresh)}>
              Double the games
            </Button>
          )}
          {!running &&
            !rebuilding &&
            !training &&
            filesOf(study).map((name) => (
              <Button
                key={name}
                icon={Download}
                onClick={() => downloadFromServer(api.studyFileAddress(id, name), name)}
              >
                {name}
              </Button>
            ))}
        </div>
        <Failure error={error ?? study.failure} retry={error ? refresh : undefined} />
        {study.training?.result && <p class="prompt">{study.training.result}</p>}
        {study.outdated && (
          <p class="prompt">
            An earlier release worked out these figures. It left repeated games out, which can bias them.
          </p>
        )}
        <Findings {...{ study, games }} />
        <Replays game={study.design.game} replays={study.replays ?? []} />
      </main>
    </>
  );
}
