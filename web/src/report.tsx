import { render } from "preact";
import "./ui/tokens.css";
import "./ui/ui.css";
import "./lab/report.css";
import "./lab/charts.css";
import { applyTheme } from "./app/settings";
import { Boards } from "./lab/Boards";
import { Replays } from "./lab/Replays";

applyTheme();

const dataIn = (id: string) => JSON.parse(document.getElementById(id)?.textContent ?? "null") ?? [];

const replays = document.getElementById("replays");
const boards = document.getElementById("boards");
const game = replays?.dataset.game ?? "";
if (replays) render(<Replays game={game} replays={dataIn("games")} />, replays);
if (boards) render(<Boards game={game} boards={dataIn("starts")} />, boards);
