import { Archive, ChevronLeft, ChevronRight, Download, Trash2, Upload } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, type Filter } from "../api/client";
import { query } from "../api/request";
import type { GameInfo } from "../api/wire";
import { navigate, parameters, replaceAddress } from "../app/router";
import { mayBackUp } from "../app/site";
import { TopBar } from "../app/TopBar";
import { Button } from "../ui/Button";
import { confirm } from "../ui/confirm";
import { Failure } from "../ui/Failure";
import { Menu, TextField } from "../ui/fields";
import { UnsavedList } from "../ui/Unsaved";
import { useLoad } from "../ui/useLoad";
import { counted } from "../ui/words";
import { BackupDialog } from "./BackupDialog";
import { deleteGames, libraryChanges } from "./changes";
import { DeletedLink } from "./DeletedScreen";
import { downloadFromServer } from "./download";
import { GameCard } from "./GameCard";
import { openImport } from "./Importer";
import { Standings } from "./Standings";
import "./library.css";

const KINDS = [
  ["", "Anyone"],
  ["bot", "You and a bot"],
  ["people", "Two people"],
  ["watched", "Two bots"],
  ["imported", "Imported or saved"],
] as const;

const RESULTS = [
  ["", "Any"],
  ["won", "You won"],
  ["lost", "You lost"],
  ["draw", "Drawn"],
  ["black", "Black won"],
  ["white", "White won"],
  ["none", "Unfinished"],
] as const;

/** One menu offers both how it went for the user, and which color won. */
const resultFilter = (value: string): Filter =>
  value === "won" || value === "lost" ? { score: value, result: "" } : { score: "", result: value };

export function LibraryScreen({ games }: { games: GameInfo[] }) {
  // The filters and the page are kept in the address, so that Back returns to the same page.
  const { game = "", kind = "", result = "", score = "", search = "", pages = "" } = parameters.value;
  const filter = { game, kind, result, score, search };
  const cursors = pages.split("_").filter(Boolean);
  const filtered = Object.values(filter).some(Boolean);
  const { value: page, ...failure } = useLoad(
    (signal) => api.library(filter, cursors.at(-1), signal),
    [filter, pages, libraryChanges.value],
  );
  const narrowTo = (change: Filter) => replaceAddress(`/library${query({ ...filter, ...change })}`);
  const narrow = (name: keyof Filter) => (value: string) => narrowTo({ [name]: value });
  const turnTo = (cursors: string[]) => navigate(`/library${query({ ...filter, pages: cursors.join("_") })}`);
  const [backingUp, setBackingUp] = useState(false);
  const empty = !page || (page.games.length === 0 && cursors.length === 0);

  async function deleteAll() {
    const { total = 0 } = await api.countedLibrary(filter);
    const title = `Delete ${counted(total, "game")}?`;
    const which = filtered
      ? "Every game that these filters find will go, on all pages."
      : "Your whole library will go.";
    const text = `${which} You can restore it for 30 days.`;
    const agreed = await confirm({ title, text, yes: "Delete", no: "Keep them" });
    if (agreed) await deleteGames(filter);
  }

  return (
    <>
      <TopBar tab="Library" />
      <main class="library">
        <header>
          <h1>Library</h1>
          <Button icon={Upload} onClick={openImport}>
            Import
          </Button>
          <Button
            icon={Download}
            disabled={empty}
            onClick={() => downloadFromServer(api.exportAddress(filter), "quarrel.pgn")}
          >
            {filtered ? "Export these" : "Export all"}
          </Button>
          {mayBackUp.value && (
            <Button icon={Archive} onClick={() => setBackingUp(true)}>
              Back up
            </Button>
          )}
        </header>
        {backingUp && <BackupDialog onClose={() => setBackingUp(false)} />}
        <UnsavedList area="analysis" />
        {cursors.length === 0 && <Standings games={games} />}
        <search>
          <TextField
            label="Search"
            placeholder="A player, event, rule set or comment"
            value={search}
            onChange={narrow("search")}
          />
          <Menu
            label="Game"
            value={game}
            choices={[["", "All"], ...games.map(({ id, title }) => [id, title] as const)]}
            onChange={narrow("game")}
          />
          <Menu label="Players" value={kind} choices={KINDS} onChange={narrow("kind")} />
          <Menu
            label="Result"
            value={score || result}
            choices={RESULTS}
            onChange={(value) => narrowTo(resultFilter(value))}
          />
        </search>
        <Failure {...failure} />
        {page?.games.length === 0 && (
          <p class="nothing">
            {filtered || !empty
              ? "No game is found here."
              : "Every game that you play is kept here. " +
                "You can also drop a PGN file on this page, or paste some moves."}
          </p>
        )}
        <ul class="game-list">
          {page?.games.map((entry) => (
            <GameCard key={entry.id} entry={entry} />
          ))}
        </ul>
        {!empty && (
          <footer>
            <Button icon={ChevronLeft} disabled={cursors.length === 0} onClick={() => turnTo(cursors.slice(0, -1))}>
              Newer
            </Button>
            <span class="note">Page {cursors.length + 1}</span>
            <Button
              icon={ChevronRight}
              disabled={!page.next}
              onClick={() => turnTo([...new Set([...cursors, page.next ?? ""])])}
            >
              Older
            </Button>
            <Button look="quiet" icon={Trash2} onClick={deleteAll}>
              {filtered ? "Delete these" : "Delete all"}
            </Button>
          </footer>
        )}
        <DeletedLink />
      </main>
    </>
  );
}
