import { useState } from "preact/hooks";
import { api } from "../api/client";
import { unreachable } from "../api/request";
import type { Review } from "../api/wire";
import { useLoad } from "../ui/useLoad";
import type { Explorer } from "./explorer";
import { ownSeat, wasPlayedHere } from "./record";
import { commonStart } from "./review";
import type { Node } from "./tree";

interface Run {
  /** The line that was reviewed, starting with the root. */
  line: Node[];
  /** Set while the review is being worked out. */
  progress?: number;
  review?: Review;
}

export interface Reviewing extends Run {
  start(): void;
  error?: string;
  /** Whether the main line has changed since it was reviewed. */
  outdated: boolean;
}

async function runReview(explorer: Explorer, signal: AbortSignal, show: (run: Run) => void): Promise<Run> {
  const line = explorer.gameLine();
  let review: Review | undefined;
  await api.review(explorer.refAt(line.at(-1) ?? explorer.root), signal, (update) => {
    review = update.review;
    if (!review) show({ line, progress: update.progress });
  });
  // A server that shuts down just ends its answer.
  if (!review) throw unreachable();
  for (const node of line) node.judged = review.plies[node.ply - 1];
  const { record } = explorer;
  if (record.id && wasPlayedHere(record) && ownSeat(record) !== undefined && record.outcome.result !== "none") {
    // If this fails, the progress page offers to count the game.
    await api.countReview(record.id, signal).catch(() => {});
  }
  return { line, review };
}

export function useReview(explorer: Explorer, atOnce: boolean): Reviewing {
  const [runs, setRuns] = useState(atOnce ? 1 : 0);
  const { value, error } = useLoad<(Run & { number: number }) | undefined>(async (signal, show) => {
    if (runs === 0) return undefined;
    return { ...(await runReview(explorer, signal, (run) => show({ ...run, number: runs }))), number: runs };
  }, runs);
  const start = () => setRuns(runs + 1);
  if (value?.number !== runs) {
    return { start, error, line: [], progress: runs > 0 && !error ? 0 : undefined, outdated: false };
  }

  // Reading this signal makes the caller follow the changes of the tree.
  void explorer.treeVersion.value;
  const current = explorer.gameLine();
  const line = commonStart(current, value.line);
  const cut = line.length < value.line.length;
  // The graph and the sums of a line that has lost moves would describe a game that is not on the board.
  const review = cut ? undefined : value.review;
  return { start, line, review, progress: value.progress, outdated: cut || line.length < current.length };
}
