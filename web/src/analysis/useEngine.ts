import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import type { SearchResult } from "../api/wire";
import { messageOf } from "../ui/words";
import type { Explorer } from "./explorer";
import type { Node } from "./tree";

// A position that is only stepped through is not worth a search.
const SETTLE_MS = 120;

/** The engine's latest thought of a node, while it is wanted. */
export function useEngine(explorer: Explorer, node: Node | undefined): { thought?: SearchResult; error?: string } {
  const [latest, setLatest] = useState<{ node?: Node; thought?: SearchResult; error?: string }>({});
  useEffect(() => {
    if (!node) return;
    const search = new AbortController();
    const timer = setTimeout(() => {
      api
        .analyze(explorer.boardAt(node), search.signal, (thought) => setLatest({ node, thought }))
        .catch((error) => search.signal.aborted || setLatest({ node, error: messageOf(error) }));
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      search.abort();
    };
  }, [explorer, node]);
  return node && latest.node === node ? latest : {};
}
