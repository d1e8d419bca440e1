import { render } from "preact";
import "./ui/tokens.css";
import "./ui/ui.css";
import "./ui/fields.css";
import { App } from "./app/App";
// Last, so that it overrides the parts that it arranges.
import "./play/layout.css";

render(<App />, document.body);
