import { Microscope } from "lucide-preact";
import { api } from "../api/client";
import type { Snapshot } from "../api/wire";
import { navigate } from "../app/router";
import { Button, LinkButton } from "../ui/Button";

/** A watcher has no copy of a site's game, so it is imported first. That adds it only once. */
async function reviewAsWatcher({ id }: Snapshot) {
  const { text } = await api.tablePGN(id);
  const report = await api.import(new Blob([text]), { game: "", rules: "", size: "", bySeat: "" }, () => {});
  const copy = report.firstId ?? report.firstSkippedId;
  if (!copy) throw new Error(report.stopped ?? report.faults[0]);
  navigate(`/library/${copy}?review`);
}

/** Leads to the review of a finished game. */
export function ReviewButton({ table, look }: { table: Snapshot; look?: "tool" }) {
  const { id, site, seats } = table;
  if (site?.aborted) return null;
  if (site && seats.length === 0)
    return (
      <Button look={look} icon={Microscope} onClick={() => reviewAsWatcher(table)}>
        Review
      </Button>
    );
  // Each player of a site's game has a copy, whose ID ends in their seat.
  return (
    <LinkButton look={look} icon={Microscope} to={`/library/${id}${site ? seats[0] : ""}?review`}>
      Review
    </LinkButton>
  );
}
