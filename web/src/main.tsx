import { render } from "preact";
import "./ui/tokens.css";
import "./ui/ui.css";
import "./ui/fields.css";
import { App } from "./app/App";
import { startRouter } from "./app/router";
import { applyTheme } from "./app/settings";
// Last, so that it overrides the parts that it arranges.
import "./play/layout.css";

startRouter();
applyTheme();
render(<App />, document.body);
