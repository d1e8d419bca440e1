import { ArchiveRestore, ChevronRight, Trash2 } from "lucide-preact";
import { api } from "../api/client";
import { query } from "../api/request";
import type { DeletedEntry } from "../api/wire";
import { parameters } from "../app/router";
import { TopBar } from "../app/TopBar";
import { Button, LinkButton } from "../ui/Button";
import { confirm } from "../ui/confirm";
import { Failure } from "../ui/Failure";
import { toast } from "../ui/toast";
import { useLoad } from "../ui/useLoad";
import { counted, dateAndTime } from "../ui/words";
import { libraryChanges, noteChange } from "./changes";

const KEPT_DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;

export function DeletedLink() {
  return (
    <div class="deleted-link">
      <LinkButton look="quiet" icon={ArchiveRestore} to="/deleted">
        Recently deleted
      </LinkButton>
    </div>
  );
}

function Entry({ entry: { kind, stamp, title, detail } }: { entry: DeletedEntry }) {
  const deletedMs = stamp / 1000;
  const daysLeft = Math.max(Math.round(KEPT_DAYS - (Date.now() - deletedMs) / DAY_MS), 0);
  async function restore() {
    // A refusal may mean that another tab has changed the list.
    await api.restore({ kind, stamp }).finally(noteChange);
    toast(`Restored ${title}.`);
  }
  return (
    <li class="panel">
      <div>
        <b>
          <bdi>{title}</bdi>
        </b>
        <span class="note">{detail}</span>
        <span class="note">
          Deleted {dateAndTime(deletedMs)} · {daysLeft > 0 ? `${counted(daysLeft, "day")} left` : "last day"}
        </span>
      </div>
      <Button onClick={restore}>Restore</Button>
    </li>
  );
}

export function DeletedScreen() {
  const { cursor } = parameters.value;
  const { value: page, ...failure } = useLoad((signal) => api.deleted(cursor, signal), [cursor, libraryChanges.value]);
  const latest = page?.entries[0];

  async function erase(upTo: number) {
    const text = "Everything in this list will be gone for good.";
    if (!(await confirm({ title: "Erase it all now?", text, yes: "Erase", no: "Keep it" }))) return;
    await api.erase({ upTo });
    noteChange();
  }

  return (
    <>
      <TopBar tab="Recently deleted" />
      <main class="library deleted">
        <header>
          <h1>Recently deleted</h1>
          {latest && !cursor && (
            <Button icon={Trash2} onClick={() => erase(latest.stamp)}>
              Erase now
            </Button>
          )}
        </header>
        <p class="note">Deleted games, rule sets and studies stay here for {KEPT_DAYS} days, and are then erased.</p>
        <Failure {...failure} />
        {page && !latest && <p class="nothing">There is nothing here.</p>}
        <ul class="entries">
          {page?.entries.map((entry) => (
            <Entry key={`${entry.kind} ${entry.stamp}`} entry={entry} />
          ))}
        </ul>
        {page?.next && (
          <footer>
            <LinkButton icon={ChevronRight} to={`/deleted${query({ cursor: page.next })}`}>
              Older
            </LinkButton>
          </footer>
        )}
      </main>
    </>
  );
}
