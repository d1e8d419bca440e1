import { render } from "preact";
import "./ui/tokens.css";
import "./ui/ui.css";
import "./ui/fields.css";
import { App } from "./app/App";
import { startRouter } from "./app/router";
import { applyTheme } from "./app/settings";
// This comes last, so that its rules override those of the components that it lays out.
import "./play/layout.css";

startRouter();
applyTheme();
render(<App />, document.body);
