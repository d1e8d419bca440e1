import { Download, Pause, Play } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import type { StudyEntry } from "../api/wire";
import { DeadEnd, TopBar } from "../app/TopBar";
import { Button } from "../ui/Button";
import { download } from "../ui/download";
import { sentence, toastError } from "../ui/toast";
import { useLoad } from "../ui/useLoad";
import { counted } from "../ui/words";
import { Replays } from "./Replays";
import "./report.css";
import "./charts.css";

const POLL_MS = 1200;

const FILES = ["report.html", "summary.json", "games.csv", "games.pgn"];

/** Loads a value again and again, for as long as it is changing. */
export function usePolling<T>(load: () => Promise<T>, isChanging: (value: T) => boolean) {
  const [loads, setLoads] = useState(0);
  const loaded = useLoad(load, loads);
  const refresh = () => setLoads((count) => count + 1);
  useEffect(() => {
    if (loaded.value === undefined || !isChanging(loaded.value)) return;
    const timer = setTimeout(refresh, POLL_MS);
    return () => clearTimeout(timer);
  }, [loaded]);
  return { ...loaded, refresh };
}

export function progressOf({ finished, running, played, total }: StudyEntry): string {
  if (finished) return `finished, after ${counted(played, "game")}`;
  return `${running ? "running" : "paused"}, at ${played.toLocaleString("en")} of ${counted(total, "game")}`;
}

/** The server draws the charts, so that they are the very ones of the report. It escapes every name in them. */
function Findings({ html }: { html: string }) {
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (place.current) place.current.innerHTML = html;
  }, [html]);
  return <div ref={place} />;
}

export function StudyScreen({ id }: { id: string }) {
  const {
    value: study,
    error,
    refresh,
  } = usePolling(
    () => api.study(id),
    ({ running }) => running,
  );
  if (error) return <DeadEnd title="This study cannot be shown" text={sentence(error)} />;
  if (!study) return <TopBar />;
  const { running, finished } = study;
  return (
    <>
      <TopBar tab={study.title} />
      <main class="report">
        <h1>{study.title}</h1>
        <div class="run panel">
          <div>
            <p>{sentence(progressOf(study))}.</p>
            {!finished && <progress value={study.played} max={study.total} aria-label="Games played" />}
          </div>
          {!finished && (
            <Button
              look="primary"
              icon={running ? Pause : Play}
              onClick={() => api.steerStudy(id, running ? "pause" : "resume").then(refresh, toastError)}
            >
              {running ? "Pause" : "Resume"}
            </Button>
          )}
          {!running &&
            FILES.map((name) => (
              <Button key={name} icon={Download} onClick={() => download(api.studyFileAddress(id, name), name)}>
                {name}
              </Button>
            ))}
        </div>
        {study.failure && <p class="prompt alarm">{sentence(study.failure)}</p>}
        <Findings html={study.findings} />
        <Replays game={study.design.game} replays={study.replays ?? []} />
      </main>
    </>
  );
}
