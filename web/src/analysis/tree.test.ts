import { expect, test } from "vitest";
import type { Ply } from "../api/wire";
import { movesOf, recordOf, textOf } from "../testing/explorer";
import { addChild, alternatives, lineFrom, movesFrom, type Node, numbered, pathTo, signOf, treeOf } from "./tree";

const record = recordOf("", {
  intro: "A short game",
  moves: [
    { move: "a1", glyphs: [1], comment: "solid" },
    {
      move: "b2",
      variations: [
        [
          { move: "c3", preface: "Or" },
          { move: "c2", variations: [movesOf("c1")] },
        ],
        movesOf("b3"),
      ],
    },
    { move: "a2" },
  ],
});

const blunder: Ply = {
  move: "a2",
  color: "black",
  seat: 0,
  best: "b1",
  chances: 0.1,
  loss: 0.5,
  verdict: "blunder",
  why: "loses the race",
};

const names = (nodes: Node[]) => nodes.map(({ move }) => move).join(" ");

function find(root: Node, path: string): Node {
  return path.split(" ").reduce((node, move) => {
    const child = node.children.find((each) => each.move === move);
    if (!child) throw new Error(`The tree has no ${path}`);
    return child;
  }, root);
}

test("a record comes back from its tree with every note and variation", () => {
  const root = treeOf(record);
  expect(root.comment).toBe("A short game");
  expect(movesFrom(root.children[0], false)).toEqual(record.moves);
});

test("a variation branches from the position before its move", () => {
  const root = treeOf(record);
  const nested = find(root, "a1 c3 c1");
  expect(nested.ply).toBe(3);
  expect(names(pathTo(nested))).toBe("a1 c3 c1");
  expect(names(lineFrom(find(root, "a1")))).toBe("a1 b2 a2");
  expect(names(alternatives(find(root, "a1 b2")))).toBe("c3 b3");
  expect(alternatives(find(root, "a1 c3"))).toEqual([]);
});

test("a move is numbered by its turn and its side", () => {
  expect([1, 2, 3].map((ply) => numbered({ ply, move: "a1" }))).toEqual(["1. a1", "1… a1", "2. a1"]);
});

test("a review's verdict is written only when asked for", () => {
  const root = treeOf(recordOf("a2"));
  const node = find(root, "a2");
  node.judged = blunder;
  expect(signOf(node)).toBe("??");
  expect(movesFrom(node, false)).toEqual([{ move: "a2" }]);
  expect(movesFrom(node, true)).toEqual([{ move: "a2", glyphs: [4], comment: "It loses the race. Better is b1." }]);
});

test("a user's notes take precedence over a review's", () => {
  const node = find(treeOf(record), "a1");
  node.judged = blunder;
  expect(signOf(node)).toBe("!");
  expect(movesFrom(node, true)[0]).toEqual({ move: "a1", glyphs: [1], comment: "solid" });
});

test("a line of the coach's is shared with the review, and not saved", () => {
  const root = treeOf(recordOf("a2"));
  const mistake = find(root, "a2");
  Object.assign(addChild(root, { move: "b1" }), { explains: mistake });
  expect(textOf(movesFrom(mistake, false))).toBe("a2");
  expect(textOf(movesFrom(mistake, true))).toBe("a2 (b1)");
});
