import { render } from "preact";
import "./ui/tokens.css";
import "./ui/ui.css";
import "./lab/report.css";
import "./lab/charts.css";
import { applyTheme } from "./app/settings";
import { Replays } from "./lab/Replays";

applyTheme();
const place = document.getElementById("replays");
const replays = JSON.parse(document.getElementById("games")?.textContent ?? "[]");
if (place) render(<Replays game={place.dataset.game ?? ""} replays={replays} />, place);
