import { Eraser } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Color, WarGround, WarRulesView } from "../../../api/wire";
import { colorName } from "../../contract";
import { range } from "../../grid";
import { HeightSwatch } from "../editor";
import { FigureIcon } from "../Figure";
import { GROUND_NAMES, GroundSwatch } from "../Ground";
import type { Paint } from "./board";
import { EMPTY } from "./file";

export interface FileBrush {
  label: string;
  icon: ComponentChildren;
  paint: Paint;
  /** What the designer should know of it. */
  note?: string;
}

export const pieceBrushLabel = (color: Color, title: string) => `${colorName(color)} ${title}`;

const GROUND_NOTES: [WarGround, string][] = [
  ["water", "Only flying pieces and shots cross water. Painting it removes a piece that cannot stand there."],
  ["mud", "Each tile of mud that a piece leaves costs it a tile of range, but it can always go its nearest distance."],
  ["objective", "A piece that claims wins the game by holding an objective. Switch “Claims” on for one under Pieces."],
];

/** The rule editor's palette, with one array for each row. */
export function brushesOf({ kinds, maxHeight }: WarRulesView): FileBrush[][] {
  const heights = range(maxHeight + 1).map((height) => ({
    label: `Height ${height}`,
    icon: <HeightSwatch {...{ height, maxHeight }} />,
    paint: { height },
  }));
  const grounds = GROUND_NOTES.map(([ground, note]) => ({
    label: GROUND_NAMES[ground],
    icon: <GroundSwatch ground={ground} />,
    paint: { ground },
    note,
  }));
  const plain: FileBrush = {
    label: "Plain ground",
    icon: <span class="plain-brush">Plain</span>,
    paint: { ground: "plain" },
    note: "This clears water, mud or an objective, and keeps the tile's height.",
  };
  const eraser = { label: "Remove a piece", icon: <Eraser />, paint: { piece: EMPTY } };
  const army = (color: Color) =>
    kinds.map((kind) => ({
      label: pieceBrushLabel(color, kind.title),
      icon: <FigureIcon {...{ kind, color }} />,
      paint: { piece: color === "white" ? kind.letter : kind.letter.toLowerCase() },
    }));
  return [[...heights, ...grounds, plain, eraser], army("white"), army("black")];
}
