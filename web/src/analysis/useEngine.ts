import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import type { SearchResult } from "../api/wire";
import { messageOf } from "../ui/words";
import type { Explorer } from "./explorer";
import type { Node } from "./tree";

// A position that is only stepped through is not worth a search.
const SETTLE_MS = 120;

/** The engine's latest search result for a node. Without a node, it does not search. */
export function useEngine(explorer: Explorer, node: Node | undefined): { search?: SearchResult; error?: string } {
  const [latest, setLatest] = useState<{ node?: Node; search?: SearchResult; error?: string }>({});
  useEffect(() => {
    if (!node) return;
    const running = new AbortController();
    const timer = setTimeout(() => {
      api
        .analyze(explorer.refAt(node), running.signal, (search) => setLatest({ node, search }))
        .catch((error) => {
          if (!running.signal.aborted) setLatest({ node, error: messageOf(error) });
        });
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      running.abort();
    };
  }, [explorer, node]);
  return node && latest.node === node ? latest : {};
}
