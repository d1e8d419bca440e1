import type { GameRecord, Ply, Preview, RecordMove } from "../api/wire";

/** A position in a tree of variations. Its first child continues its line. */
export interface Node extends Omit<RecordMove, "variations"> {
  parent?: Node;
  children: Node[];
  ply: number;
  preview?: Preview;
  /** What a review says of its move. */
  judged?: Ply;
  /** The mistake that the coach has added this move to explain. */
  explains?: Node;
}

export function addChild(parent: Node, move: Omit<RecordMove, "variations">): Node {
  const child = { ...move, parent, children: [], ply: parent.ply + 1 };
  parent.children.push(child);
  return child;
}

function addLine(from: Node, moves: RecordMove[]) {
  let at = from;
  for (const { variations = [], ...move } of moves) {
    const next = addChild(at, move);
    for (const variation of variations) addLine(at, variation);
    at = next;
  }
}

export function treeOf({ intro, moves }: GameRecord): Node {
  const root = { move: "", comment: intro, children: [], ply: 0 };
  addLine(root, moves);
  return root;
}

/** A node, and those that continue its line. */
export function lineFrom(first: Node): Node[] {
  const line = [];
  for (let node: Node | undefined = first; node; node = node.children[0]) line.push(node);
  return line;
}

/** The nodes after the root, up to a given one. */
export function pathTo(last: Node): Node[] {
  const path = [];
  for (let node = last; node.parent; node = node.parent) path.push(node);
  return path.reverse();
}

const isFirstChoice = (node: Node) => !node.parent || node.parent.children[0] === node;

/** The moves that could be played in place of a node's, if it is the first choice. */
export const alternatives = (node: Node) => (isFirstChoice(node) && node.parent?.children.slice(1)) || [];

const VERDICT_GLYPHS = { good: undefined, inaccuracy: [6], mistake: [2], blunder: [4] };
const MOVE_SIGNS = { 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!" };
// A sign that judges the position stands apart from the move, which in War may itself end with + or -.
const POSITION_SIGNS = { 10: " =", 13: " ∞", 14: " +=", 15: " =+", 16: " ±", 17: " ∓", 18: " +−", 19: " −+" };
const SIGNS: Record<number, string> = { ...MOVE_SIGNS, ...POSITION_SIGNS };

const glyphsOf = ({ glyphs, judged }: Node) => glyphs ?? (judged && VERDICT_GLYPHS[judged.verdict]);

export const signOf = (node: Node) =>
  glyphsOf(node)
    ?.map((glyph) => SIGNS[glyph] ?? "")
    .join("") ?? "";

/** A move with its number, as in "3... f6". */
export const numbered = ({ ply, move }: Pick<Node, "ply" | "move">) =>
  `${Math.ceil(ply / 2)}${ply % 2 === 1 ? "." : "…"} ${move}`;

/** Moves that only the coach has played are not saved. */
const isUsers = (node: Node) => !node.explains;

/** The moves of the line that a node begins. Where only the coach's moves go on, it ends. */
function usersLineFrom(first: Node): Node[] {
  const line = [];
  for (let node: Node | undefined = first; node; node = node.children.find(isUsers)) line.push(node);
  return line;
}

/**
 * Converts a line to a record's moves. withReview keeps the coach's lines, and adds the review's comment and glyph to
 * each move that has none.
 */
export function movesFrom(first: Node | undefined, withReview: boolean): RecordMove[] {
  if (!first) return [];
  const line = withReview ? lineFrom(first) : usersLineFrom(first);
  return line.map((node) => {
    const { move, preface, comment, judged } = node;
    const verdict = withReview && judged?.why ? `It ${judged.why}. Better is ${judged.best}.` : undefined;
    const choices = node.parent?.children.filter((choice) => withReview || isUsers(choice)) ?? [];
    const others = choices[0] === node ? choices.slice(1) : [];
    return {
      move,
      preface,
      comment: comment || verdict,
      glyphs: withReview ? glyphsOf(node) : node.glyphs,
      variations: others.length > 0 ? others.map((other) => movesFrom(other, withReview)) : undefined,
    };
  });
}
