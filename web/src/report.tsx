import { render } from "preact";
import "./ui/tokens.css";
import "./ui/ui.css";
import "./lab/report.css";
import "./lab/charts.css";
import type { Sheet, StudyBoard, StudyReplay } from "./api/wire";
import { applyTheme } from "./app/settings";
import { Boards } from "./lab/Boards";
import { Replays } from "./lab/Replays";
import { RuleSheet } from "./lab/RuleSheet";

// This one script serves all that the lab writes as a file: a study, a search for better rules, and a rule sheet.

applyTheme();

const dataIn = <T,>(id: string): T => JSON.parse(document.getElementById(id)?.textContent ?? "null") ?? [];

const game = document.querySelector<HTMLElement>("[data-game]")?.dataset.game ?? "";
const replays = document.getElementById("replays");
const boards = document.getElementById("boards");
const sheet = document.getElementById("sheet");
if (replays) render(<Replays game={game} replays={dataIn<StudyReplay[]>("games")} />, replays);
if (boards) render(<Boards game={game} boards={dataIn<StudyBoard[]>("starts")} />, boards);
if (sheet) render(<RuleSheet sheet={dataIn<Sheet>("rules")} />, sheet);
dataIn<{ boards: StudyBoard[]; file: string }[]>("answers").forEach(({ boards, file }, i) => {
  const [boardsPlace, actionsPlace] = ["boards", "actions"].map((part) =>
    document.querySelector(`[data-${part}="${i}"]`),
  );
  if (boardsPlace) render(<Boards {...{ game, boards }} />, boardsPlace);
  if (actionsPlace)
    render(
      <p class="note">
        To play, edit or study these rules, drop <code>{file}</code> on Quarrel's page.
      </p>,
      actionsPlace,
    );
});
