import { Eraser } from "lucide-preact";
import type { QuaxRulesView, QuaxView } from "../../api/wire";
import { colorName, type Editor } from "../contract";
import { cellName, writeRanks } from "../grid";
import { rhombusAt } from "./cells";
import { Token } from "./panels";

const withTaken = (view: QuaxView, taken: QuaxView["taken"]): QuaxView => ({
  ...view,
  taken,
  last: undefined,
  chain: undefined,
});

function erase(view: QuaxView, cell: string): QuaxView {
  const { [cell]: _, ...others } = view.taken;
  return withTaken(view, others);
}

export const editor: Editor<QuaxView, QuaxRulesView> = {
  brushes: () => [
    [
      ...(["black", "white"] as const).map((color) => ({
        label: `${colorName(color)} stone or tile`,
        icon: <Token color={color} />,
        paint: (view: QuaxView, cell: string) => withTaken(view, { ...view.taken, [cell]: color }),
      })),
      { label: "Remove a stone or tile", icon: <Eraser />, paint: erase },
    ],
  ],
  clear: (view) => withTaken(view, {}),
  settingsOf: ({ size }) => ({ size }),
  write({ size, taken }, turn, rules) {
    const field = (side: number, name: typeof cellName) =>
      writeRanks(side, side, (file, rank) => taken[name(file, rank)]?.[0] ?? "");
    const opening = Object.values(taken).join() === (turn === "black" ? "" : "black");
    const pieRule = rules.pieRule && opening ? "open" : "-";
    return `${field(size, cellName)} ${field(size - 1, rhombusAt)} ${turn[0]} ${pieRule}`;
  },
};
