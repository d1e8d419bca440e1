import { api } from "../api/client";
import { useLoad } from "../ui/useLoad";

/** Warns if a valid rule file lets a player force a win in the first few plies. The search takes a moment. */
export function ForcedWinWarning({ text }: { text: string }) {
  const { value, error } = useLoad((signal) => api.forcedWin({ text }, signal), text);
  const warning = error ? `The search for a forced win failed: ${error}` : value?.warning;
  return (
    <div class="forced-win" role="status">
      {warning && <p class="prompt">{warning}</p>}
    </div>
  );
}
