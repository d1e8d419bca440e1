import type { Sheet } from "../api/wire";
import { gameUI } from "../games";
import "./sheet.css";

/** All that is needed to play a rule set at a table. */
export function RuleSheet({ sheet: { game, title, name, rules, start, lessons } }: { sheet: Sheet }) {
  const ui = gameUI(game);
  return (
    <div class="manual">
      <header>
        <h1>
          {title}: <bdi>{name}</bdi>
        </h1>
        <p class="note">
          {title} was designed by {ui.designer}.
        </p>
      </header>
      <ui.Sheet rules={rules} view={start} lessons={lessons} />
    </div>
  );
}
