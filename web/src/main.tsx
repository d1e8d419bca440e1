import { render } from "preact";
import "./ui/tokens.css";
import "./ui/ui.css";
import "./ui/fields.css";
import { App } from "./app/App";

render(<App />, document.body);
