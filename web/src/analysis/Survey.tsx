import { api } from "../api/client";
import { remembered } from "../app/settings";
import { type Shape, shapesOfMarks } from "../board/Shapes";
import type { GameUI } from "../games/contract";
import { useLoad } from "../ui/useLoad";
import type { Explorer } from "./explorer";
import type { Node } from "./tree";

const surveyOn = remembered("analysis.survey", false);

/** What the coach marks at a node, while the switch is on. */
export function useSurvey(explorer: Explorer, node: Node | undefined): Shape[] {
  const gameRef = surveyOn.value && node ? explorer.refAt(node) : undefined;
  const line = gameRef?.moves?.join();
  const { value } = useLoad(async (signal) => gameRef && { line, ...(await api.survey(gameRef, signal)) }, line);
  // The marks of the position before stay loaded for a moment.
  return gameRef && value?.line === line ? shapesOfMarks(value?.marks) : [];
}

export function SurveySwitch({ title, legend }: GameUI["survey"]) {
  return (
    <section class="engine survey" aria-label={title}>
      <header>
        <label>
          <input
            type="checkbox"
            checked={surveyOn.value}
            onChange={(event) => {
              surveyOn.value = event.currentTarget.checked;
            }}
          />
          {title}
        </label>
      </header>
      {surveyOn.value && <p class="note">{legend}</p>}
    </section>
  );
}
