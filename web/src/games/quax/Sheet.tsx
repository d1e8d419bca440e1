import type { Color, QuaxRulesView, QuaxView } from "../../api/wire";
import { Counters, CutOuts } from "../CutOuts";
import { colorName, type SheetProps } from "../contract";
import { range } from "../grid";
import { Manual } from "./panels";
import { MARGIN, Picture, Stone } from "./Tiling";

const COLORS: Color[] = ["black", "white"];

export function Sheet({ view, rules }: SheetProps<QuaxView, QuaxRulesView>) {
  const { size } = view;
  // Each color gets enough for half of the cells, which is more than a game needs.
  const half = (cells: number, cell: string, color: Color) =>
    range(Math.ceil(cells / 2)).map((i) => (
      <g key={i} class="quax" transform={cell === "a1" ? undefined : "scale(1.65)"}>
        <Stone {...{ cell, color }} />
      </g>
    ));
  return (
    <>
      <Manual rules={rules} drawn={false} />
      <CutOuts files={size} ranks={size} margin={MARGIN} board={<Picture view={view} />}>
        {COLORS.map((color) => (
          <div key={color}>
            <Counters title={`${colorName(color)}'s stones`} drawings={half(size ** 2, "a1", color)} />
            <Counters
              title={`${colorName(color)}'s tiles`}
              share={0.57}
              drawings={half((size - 1) ** 2, "a1b2", color)}
            />
          </div>
        ))}
      </CutOuts>
    </>
  );
}
