import type { StudyBoard } from "../api/wire";
import { gameUI } from "../games";

/** The starts of two rule sets side by side, with a ring on each cell in which they differ. */
export function Boards({ game, boards }: { game: string; boards: StudyBoard[] }) {
  const ui = gameUI(game);
  return boards.map(({ title, rules, start, changed = [] }, i) => {
    const { viewBox, middleOf, radiusOf } = ui.geometry(start, false);
    return (
      <figure key={title}>
        <figcaption>
          {i === 0 ? "Before" : "After"}: <bdi>{title}</bdi>
        </figcaption>
        <div class="diagram">
          <ui.Picture rules={rules} view={start} />
          <svg class="changed-cells" viewBox={viewBox} aria-hidden="true">
            {changed.map((cell) => (
              <circle key={cell} data-changed={cell} cx={middleOf(cell).x} cy={middleOf(cell).y} r={radiusOf(cell)} />
            ))}
          </svg>
        </div>
      </figure>
    );
  });
}
