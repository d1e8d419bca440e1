import { Check } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import { hasCode } from "../api/request";
import type { Color, GameInfo, Preview, Ref } from "../api/wire";
import { DraftSlot } from "../app/drafts";
import { TopBar } from "../app/TopBar";
import { Canvas, usePalette } from "../board/Painting";
import { analysisAddress } from "../board/ShareDialog";
import { gameUI } from "../games";
import { Button } from "../ui/Button";
import { Choice, Menu, Sliders, TextField } from "../ui/fields";
import { toastError } from "../ui/toast";
import { confirmDiscard, UnsavedNotice } from "../ui/Unsaved";
import { useLoad } from "../ui/useLoad";
import { sentence } from "../ui/words";

const TURNS = [
  ["black", "Black"],
  ["white", "White"],
] as const;

interface Props {
  game: GameInfo;
  start: Ref;
  shown: Preview;
  onClose(): void;
  onDone(gameRef: Ref): void;
}

/** On this screen it goes without saying that the position is what is wrong, so only the cause is shown. */
function throwCause(error: unknown): never {
  throw hasCode(error, "bad_position") ? new Error(error.cause) : error;
}

/** Sets up a position by painting or typing it. */
export function SetUp({ game, start, shown, onClose, onDone }: Props) {
  const ui = gameUI(game.id);
  const [first] = useState<Ref>({ ...start, position: shown.frame.position });
  const [slot] = useState(() => new DraftSlot<Ref>(`analysis.setup.${JSON.stringify(first)}`));
  const [gameRef, showGameRef] = useState(() => slot.resume() ?? first);
  const [dragged, setDragged] = useState<Record<string, number>>();
  const lastReset = useRef(0);
  const [draft, setDraft] = useState({ rules: shown.rules.view, view: shown.frame.view, turn: shown.frame.turn });

  // The server checks each position, and fills in what a brush cannot know, such as which edges are too steep.
  const checked = useLoad(async (signal) => {
    const { frame, rules } = await api.preview(gameRef, signal).catch(throwCause);
    if (signal.aborted) return gameRef;
    setDraft({ rules: rules.view, view: frame.view, turn: frame.turn });
    setDragged(undefined);
    return gameRef;
  }, gameRef);

  function setGameRef(changed: Ref) {
    showGameRef(changed);
    slot.write(changed, {
      title: `${game.title}: A position being set up`,
      address: `${analysisAddress(first)}&setup`,
    });
  }

  function discard() {
    slot.clear();
    showGameRef(first);
  }

  function leave(then: () => void) {
    slot.clear();
    then();
  }

  const cancel = () => (gameRef === first ? onClose() : confirmDiscard(() => leave(onClose)));

  // A slider shows where it is being dragged until the board has followed.
  const settings = dragged ?? ui.editor.settingsOf?.(draft.view) ?? {};
  const { brush, palette } = usePalette(ui.editor.brushes(draft.rules));
  const note = ui.editor.note?.(draft.rules);
  const geometry = ui.geometry(draft.view, false);

  function change(view: unknown, turn: Color = draft.turn) {
    setDraft({ ...draft, view, turn });
    setGameRef({ ...gameRef, position: ui.editor.write(view, turn, draft.rules) });
  }

  const paint = (cells: string[]) => brush && change(cells.reduce((view, cell) => brush.paint(view, cell), draft.view));

  function reset(rules: Ref, settings: Record<string, number>) {
    setDragged(settings);
    lastReset.current++;
    const thisReset = lastReset.current;
    const named = { ...rules, position: undefined };
    api.preview(rules.ruleText ? named : { ...named, settings }).then(({ frame }) => {
      if (thisReset === lastReset.current) setGameRef({ ...rules, position: frame.position });
    }, toastError);
  }

  const ruleSets = game.ruleSets.map(({ id, name }) => [id, name] as const);
  return (
    <>
      <TopBar title={`Set up a position · ${game.title}`} />
      <main class="play solo">
        <div class="board-area">
          <Canvas geometry={geometry} onPaint={paint}>
            <ui.Picture view={draft.view} rules={draft.rules} />
          </Canvas>
        </div>
        <div class="side-panel panel sheet">
          <h2>{brush?.label}</h2>
          <p class={`standing ${checked.error ? "prompt" : "note"}`} role="status">
            {checked.error ? sentence(checked.error) : "Pick what to place, and click or drag on the board."}
          </p>
          {palette}
          {note && <p class="note">{note}</p>}
          <Choice label="To move" value={draft.turn} choices={TURNS} onChange={(turn) => change(draft.view, turn)} />
          <Menu
            label="Rules"
            value={gameRef.ruleText ? "" : (gameRef.rules ?? "standard")}
            choices={start.ruleText ? [["", `${shown.rules.name} (this game's)`], ...ruleSets] : ruleSets}
            onChange={(rules) => reset(rules ? { game: game.id, rules } : start, settings)}
          />
          {!gameRef.ruleText && (
            <Sliders options={game.settings ?? []} values={settings} onChange={(values) => reset(gameRef, values)} />
          )}
          <div class="row">
            <Button onClick={() => change(ui.editor.clear(draft.view))}>Clear</Button>
            <Button onClick={() => reset(gameRef, settings)}>Starting position</Button>
          </div>
          <TextField
            label="Position"
            value={gameRef.position ?? ""}
            onChange={(position) => setGameRef({ ...gameRef, position })}
          />
          {gameRef !== first && <UnsavedNotice onDiscard={discard}>This position is not saved</UnsavedNotice>}
          <footer class="row">
            <Button onClick={cancel}>Cancel</Button>
            <Button
              look="primary"
              icon={Check}
              disabled={checked.value?.position !== gameRef.position}
              onClick={() => leave(() => onDone(gameRef))}
            >
              Analyze
            </Button>
          </footer>
        </div>
      </main>
    </>
  );
}
