import { ChevronLeft, ChevronRight, Pause, Play } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { StudyReplay } from "../api/wire";
import { gameUI } from "../games";
import { IconButton } from "../ui/Button";

const PACE_MS = 450;

function Replay({ game, replay }: { game: string; replay: StudyReplay }) {
  const { title, rules, start, steps, changes } = replay;
  const ui = gameUI(game);
  // It opens at the last position, which is the most useful one in a printed report.
  const [ply, setPly] = useState(steps.length);
  const [playing, setPlaying] = useState(false);
  const atEnd = ply === steps.length;
  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => (atEnd ? setPlaying(false) : setPly(ply + 1)), PACE_MS);
    return () => clearTimeout(timer);
  }, [playing, ply]);

  function toggle() {
    if (atEnd && !playing) setPly(0);
    setPlaying(!playing);
  }

  return (
    <figure class="replay" data-ply={ply}>
      <figcaption>{title}</figcaption>
      <div class="diagram">
        <ui.Picture
          rules={rules}
          view={changes.slice(0, ply).reduce((view, change) => ui.replay(view, change), start)}
        />
      </div>
      <div class="transport">
        <IconButton icon={playing ? Pause : Play} label={playing ? "Pause the replay" : "Replay"} onClick={toggle} />
        <IconButton icon={ChevronLeft} label="Previous move" disabled={ply === 0} onClick={() => setPly(ply - 1)} />
        <input
          type="range"
          aria-label="Move"
          min={0}
          max={steps.length}
          value={ply}
          onInput={(event) => setPly(event.currentTarget.valueAsNumber)}
        />
        <IconButton icon={ChevronRight} label="Next move" disabled={atEnd} onClick={() => setPly(ply + 1)} />
      </div>
      <p class="note">{ply === 0 ? "The start." : `${ply}. ${steps[ply - 1]?.text}.`}</p>
    </figure>
  );
}

export function Replays({ game, replays }: { game: string; replays: StudyReplay[] }) {
  if (replays.length === 0) return null;
  return (
    <section class="replays">
      <h2>Sample games</h2>
      {replays.map((replay) => (
        <Replay key={replay.title} {...{ game, replay }} />
      ))}
    </section>
  );
}
