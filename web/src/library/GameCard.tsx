import { Trash2 } from "lucide-preact";
import type { Entry } from "../api/wire";
import { linkTo } from "../app/router";
import { SEATS, turnNumber } from "../board/seats";
import { gameUI } from "../games";
import { colorName, sceneOf } from "../games/contract";
import { IconButton } from "../ui/Button";
import { counted, sentence } from "../ui/words";
import { deleteGames } from "./changes";

const date = new Intl.DateTimeFormat("en", { dateStyle: "medium" });

function resultOf({ score, outcome: { result }, kind }: Entry): string {
  if (score) return sentence(score);
  if (result === "none") return kind === "imported" ? "Unfinished" : "In progress";
  return result === "draw" ? "Drawn" : `${colorName(result)} won`;
}

export function GameCard({ entry }: { entry: Entry }) {
  const { id, preview, players, outcome } = entry;
  const { Picture } = gameUI(preview.rules.game);
  const goesOn = outcome.result === "none" && entry.kind !== "imported";
  return (
    <li class="panel">
      <a {...linkTo(`/${goesOn ? "game" : "library"}/${id}`)}>
        <div class="diagram" aria-hidden="true">
          <Picture {...sceneOf(preview)} />
        </div>
        <div class="facts">
          {entry.name && (
            <h3>
              <bdi>{entry.name}</bdi>
            </h3>
          )}
          {SEATS.map((seat) => (
            <p key={seat} class={`name ${preview.frame.colors[seat]}`}>
              <bdi>{players[seat] || colorName(preview.frame.colors[seat])}</bdi>
            </p>
          ))}
          <p class="note">
            <b class={entry.score} title={outcome.reason}>
              {resultOf(entry)}
            </b>{" "}
            · {counted(turnNumber(preview.frame.ply - 1), "turn")}
          </p>
          <p class="note">
            {preview.rules.title} · {preview.rules.name}
          </p>
          {outcome.reason && <p class="note">{sentence(outcome.reason)}</p>}
          <p class="note">
            {entry.kind === "imported" && "Added "}
            {date.format(entry.updatedMs)}
          </p>
        </div>
      </a>
      <IconButton icon={Trash2} label="Delete this game" onClick={() => deleteGames({ id })} />
    </li>
  );
}
