import { Eraser } from "lucide-preact";
import type { WarPieceView, WarRulesView, WarView } from "../../api/wire";
import { type Brush, colorName, type Editor } from "../contract";
import { cellName, range, writeRanks } from "../grid";
import { FigureIcon } from "./Figure";
import { letterOf, pieceOn, UNJUDGED } from "./model";
import { groundColor } from "./Terrain";

function withPieces(view: WarView, pieces: WarPieceView[]): WarView {
  return { ...view, pieces, last: undefined, armies: UNJUDGED };
}

const without = (view: WarView, tile: string) => view.pieces.filter((piece) => piece.tile !== tile);

export function HeightSwatch({ height, maxHeight }: { height: number; maxHeight: number }) {
  return (
    <b class="height-brush" style={{ background: groundColor(height, maxHeight) }}>
      {height}
    </b>
  );
}

function brushes(rules: WarRulesView): Brush<WarView>[][] {
  const armies = (["black", "white"] as const).map((color) =>
    rules.kinds.map((kind) => ({
      label: `${colorName(color)} ${kind.title}`,
      icon: <FigureIcon {...{ kind, color }} />,
      paint: (view: WarView, tile: string) =>
        withPieces(view, [...without(view, tile), { tile, color, letter: kind.letter }]),
    })),
  );
  const heights = range(rules.maxHeight + 1).map((height) => ({
    label: `Height ${height}`,
    icon: <HeightSwatch height={height} maxHeight={rules.maxHeight} />,
    paint: (view: WarView, name: string) => ({
      ...view,
      tiles: view.tiles.map((tile) => (tile.name === name ? { ...tile, height, cliffs: undefined } : tile)),
    }),
  }));
  const erase = (view: WarView, tile: string) => withPieces(view, without(view, tile));
  return [...armies, [...heights, { label: "Remove a piece", icon: <Eraser />, paint: erase }]];
}

export const editor: Editor<WarView, WarRulesView> = {
  brushes,
  note: (rules) => rules.ground && "Water, mud and objectives belong to the rules. The lab can change them.",
  clear: (view) => withPieces(view, []),
  write(view, turn) {
    const heights = new Map(view.tiles.map(({ name, height }) => [name, String(height)]));
    const letter = (tile: string) => letterOf(pieceOn(view, tile));
    const field = (of: (tile: string) => string | undefined) =>
      writeRanks(view.files, view.ranks, (file, rank) => of(cellName(file, rank)) ?? "");
    return `${field(letter)} ${field((tile) => heights.get(tile))} ${turn[0]} - 0`;
  },
};
