import type { GameRecord, Review } from "../api/wire";
import type { Seat } from "../board/seats";
import { counted, percent } from "../ui/words";
import { lineFrom, movesFrom, type Node, treeOf } from "./tree";

export const isMistake = ({ judged }: Node) => judged !== undefined && judged.verdict !== "good";

export const mistakesOf = (line: Node[], seat: Seat | undefined) =>
  line.filter((node) => isMistake(node) && node.judged?.seat === seat);

/** The later moves of a line that make the same mistake as a node. */
export const repeatsOf = (line: Node[], first: Node) => line.filter(({ judged }) => judged?.repeats === first.ply);

/** Whether a node is a mistake that was not just made before. */
export const isNewMistake = (node: Node) => isMistake(node) && !node.judged?.repeats;

/** A seat's review in a few words. */
export function summaryOf({ accuracy, inaccuracies, mistakes, blunders }: Review["sides"][number]): string | undefined {
  if (accuracy === undefined) return undefined;
  return `${percent(accuracy)} accuracy · ${counted(inaccuracies + mistakes + blunders, "weak move")}`;
}

/** The nodes with which two lines begin alike. */
export function commonStart(line: Node[], other: Node[]): Node[] {
  const parting = line.findIndex(({ move }, ply) => other[ply]?.move !== move);
  return parting < 0 ? line : line.slice(0, parting);
}

/** A record with a review's comments and glyphs, as far as its main line is the reviewed one. */
export function withVerdicts(record: GameRecord, reviewed: Node[]): GameRecord {
  const root = treeOf(record);
  for (const node of commonStart(lineFrom(root), reviewed)) node.judged = reviewed[node.ply]?.judged;
  return { ...record, moves: movesFrom(root.children[0], true) };
}
