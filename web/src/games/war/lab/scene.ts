import { warKeys } from "../../../api/ruleKeys";
import type { WarGround, WarKindView, WarPieceView, WarRulesView, WarTileView, WarView } from "../../../api/wire";
import { cellName, range } from "../../grid";
import { keyAt } from "../../keys";
import { UNJUDGED } from "../model";
import { GROUND_MARKS, sizeOf, tilesOf } from "./board";
import { EMPTY, isWhite, type WarFile } from "./file";
import { titleOf } from "./piece";

const GROUNDS: WarGround[] = ["water", "mud", "objective"];

interface Drawing {
  view: WarView;
  rules: WarRulesView;
}

/** Draws a file that may not be valid. What only the server can work out comes from the last version that was valid. */
export function sceneOfFile(rules: WarFile, valid: Drawing): Drawing {
  const { files, ranks } = sizeOf(rules);
  const tileAt = tilesOf(rules);
  const tiles: WarTileView[] = [];
  const pieces: WarPieceView[] = [];
  const ground: Record<string, WarGround> = {};
  for (const rank of range(ranks)) {
    for (const file of range(files)) {
      const name = cellName(file, rank);
      const { piece, height, ground: mark } = tileAt(file, rank);
      const kind = GROUNDS.find((each) => GROUND_MARKS[each] === mark);
      if (kind) ground[name] = kind;
      tiles.push({ name, height: Number(height) });
      if (piece !== EMPTY)
        pieces.push({ tile: name, letter: piece.toUpperCase(), color: isWhite(piece) ? "white" : "black" });
    }
  }
  // The server's tiles also have their cliffs, which are right only while the heights are the same.
  const shownTiles = haveSameHeights(tiles, valid.view.tiles) ? valid.view.tiles : tiles;
  const highest = Math.max(Math.round(rules.terrain.max_height), ...tiles.map(({ height }) => height), 0);
  const maxHeight = Math.min(highest, keyAt(warKeys, "terrain.max_height").max);
  return {
    view: { files, ranks, pieces, quiet: 0, armies: UNJUDGED, tiles: shownTiles },
    rules: { ...valid.rules, kinds: kindsOf(rules, valid.rules.kinds), maxHeight, ground },
  };
}

function haveSameHeights(ours: WarTileView[], theirs: WarTileView[]): boolean {
  const isSame = ({ name, height }: WarTileView, i: number) => theirs[i]?.name === name && theirs[i].height === height;
  return ours.length === theirs.length && ours.every(isSame);
}

function kindsOf({ pieces }: WarFile, known: WarKindView[]): WarKindView[] {
  return Object.entries(pieces).map(([name, piece]) => {
    const { silhouette, letter, value } = piece;
    const card = known.find((kind) => kind.name === name) ?? { name, title: titleOf(name, piece), facts: [] };
    return { ...card, silhouette, letter, value };
  });
}
