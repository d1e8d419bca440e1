import { render } from "preact";
import "./ui/tokens.css";
import "./ui/ui.css";
import "./ui/fields.css";
import { App } from "./app/App";
import { startRouter } from "./app/router";
import { applyTheme, followOtherTabs } from "./app/settings";
import { resumeSoundOnInput } from "./board/sounds";
import { ignoreDoubleClicks } from "./ui/doubleClicks";
import { keepFocus } from "./ui/focus";
// This comes last, so that its rules override those of the components that it lays out.
import "./play/layout.css";

startRouter();
applyTheme();
followOtherTabs();
ignoreDoubleClicks();
keepFocus();
resumeSoundOnInput();
render(<App />, document.body);
