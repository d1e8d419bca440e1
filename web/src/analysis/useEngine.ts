import { api } from "../api/client";
import type { SearchResult } from "../api/wire";
import { pause } from "../ui/pause";
import { useLoad } from "../ui/useLoad";
import type { Explorer } from "./explorer";
import type { Node } from "./tree";

// A position that is only stepped through is not worth a search.
const SETTLE_MS = 120;

/** The engine's latest search result for a node. Without a node, it does not search. */
export function useEngine(explorer: Explorer, node: Node | undefined): { search?: SearchResult; error?: string } {
  const gameRef = node && explorer.refAt(node);
  const line = gameRef?.moves?.join();
  const { value, error } = useLoad<{ line?: string; search?: SearchResult }>(async (signal, show) => {
    let search: SearchResult | undefined;
    await pause(SETTLE_MS);
    if (!gameRef || signal.aborted) return {};
    await api.analyze(gameRef, signal, (result) => {
      search = result;
      show({ line, search });
    });
    return { line, search };
  }, line);
  return node ? { search: value && value.line === line ? value.search : undefined, error } : {};
}
