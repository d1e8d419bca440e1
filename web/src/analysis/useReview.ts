import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Review } from "../api/wire";
import { messageOf } from "../ui/words";
import type { Explorer } from "./explorer";
import { lineFrom, type Node } from "./tree";

export interface Reviewing {
  start(): void;
  /** Set while the review is being worked out. */
  progress?: number;
  error?: string;
  review?: Review;
  /** The line that was reviewed, starting with the root. */
  line: Node[];
}

export function useReview(explorer: Explorer, atOnce: boolean): Reviewing {
  const [runs, setRuns] = useState(atOnce ? 1 : 0);
  const [state, setState] = useState<Omit<Reviewing, "start">>({ line: [], progress: atOnce ? 0 : undefined });
  useEffect(() => {
    if (runs === 0) return;
    const running = new AbortController();
    const line = lineFrom(explorer.root);
    setState({ line, progress: 0 });
    api
      .review(explorer.refAt(line.at(-1) ?? explorer.root), running.signal, ({ progress, review }) => {
        if (!review) return setState({ line, progress });
        for (const node of line) node.judged = review.plies[node.ply - 1];
        setState({ line, review });
      })
      .catch((error) => {
        if (!running.signal.aborted) setState({ line, error: messageOf(error) });
      });
    return () => running.abort();
  }, [runs]);
  return { ...state, start: () => setRuns(runs + 1) };
}

export const isMistake = ({ judged }: Node) => judged !== undefined && judged.verdict !== "good";
