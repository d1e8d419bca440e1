import { useMemo, useState } from "preact/hooks";
import { type Assumptions, api } from "../api/client";
import type { ImportPreview, Preview } from "../api/wire";
import { SEATS } from "../board/seats";
import { gameUI } from "../games";
import { colorName, sceneOf } from "../games/contract";
import { Button } from "../ui/Button";
import { useLoad } from "../ui/useLoad";
import { counted, sentence } from "../ui/words";

// This holds the largest game even in UTF-16, so the rest of a large file need not be sent twice.
const PREVIEWED_BYTES = 3 << 20;

export const squared = (size: number) => `${size}×${size}`;

/** A message as a sentence, without its hint for the command line, since a button here does the same. */
export const withoutFlag = (message: string) => sentence(message.replace(/ \(--[\w -]+\)$/, ""));

interface Props {
  what: string | File[];
  assumed: Assumptions;
  assume(change: Partial<Assumptions>): void;
}

/** What an import would make of its first game. */
export function FirstGame({ what, assumed, assume }: Props) {
  const [tries, setTries] = useState(0);
  // Files have no JSON, and one that is chosen again may have changed.
  const choice = useMemo(() => Math.random(), [what]);
  const { value, error } = useLoad(
    async (signal) => {
      const file = typeof what === "string" ? what.trim() && new Blob([what]) : what[0];
      return file ? api.previewImport(file.slice(0, PREVIEWED_BYTES), assumed, signal) : undefined;
    },
    [choice, assumed, tries],
  );
  const several = value?.more || (typeof what !== "string" && what.length > 1);
  const betterSize = value?.betterSize;
  const suggestions = (
    <>
      {betterSize && <Button onClick={() => assume({ size: String(betterSize) })}>Use {squared(betterSize)}</Button>}
      {value?.betterBySeat && <Button onClick={() => assume({ bySeat: "true" })}>Read it by seat</Button>}
    </>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: It may scroll, which the keyboard must be able to do.
    <section class="first-game" aria-label="Preview" tabIndex={0}>
      {value?.board ? (
        <>
          <Board preview={value} board={value.board} several={several} />
          {value.warnings.map((warning) => (
            <p key={warning} class="warning">
              {withoutFlag(warning)}
            </p>
          ))}
          {suggestions}
        </>
      ) : (
        <div class="empty">
          {value?.fault || error ? (
            <p class="fault">{withoutFlag(value?.fault ?? error ?? "")}</p>
          ) : (
            <p class="note">The board appears here before you import.</p>
          )}
          {error && <Button onClick={() => setTries(tries + 1)}>Try again</Button>}
          {suggestions}
        </div>
      )}
    </section>
  );
}

function Board({ preview, board, several }: { preview: ImportPreview; board: Preview; several: boolean }) {
  const { players, outcome, size, sizes = [] } = preview;
  const { Picture } = gameUI(board.rules.game);
  const result = { none: "Unfinished", draw: "Drawn", black: "Black won", white: "White won" }[outcome.result];
  const names = SEATS.filter((seat) => players[seat]).map(
    (seat) => `${players[seat]} (${colorName(board.frame.colors[seat])})`,
  );
  const [smallest, largest] = [sizes[0], sizes.at(-1)];
  return (
    <>
      <div class="diagram" aria-hidden="true">
        <Picture {...sceneOf(board)} />
      </div>
      <p class="summary">
        {several && "First game: "}
        <b>
          {board.rules.title}, {board.rules.name}
          {size && `, ${squared(size)}`}
        </b>{" "}
        · {counted(board.frame.ply, "move")} · {result}
      </p>
      {names.length > 0 && <p class="note">{names.join(" against ")}</p>}
      {smallest &&
        largest &&
        smallest < largest &&
        board.outcome.result === "none" &&
        preview.warnings.length === 0 && (
          <p class="note">
            These moves fit any board from {squared(smallest)} to {squared(largest)}.
          </p>
        )}
    </>
  );
}
