import { expect, test } from "vitest";
import { tableAfter } from "../testing/quax";
import { applyChanges } from "./changes";
import type { Snapshot } from "./wire";

/** The changes that bring a game's position to that of a table. */
function positionOf({ version, revision, frame, steps }: Snapshot, keptSteps: number) {
  return { set: { version, revision, frame }, unset: [], keptSteps, steps: steps.slice(keptSteps) };
}

test("a socket's first message makes a whole snapshot", () => {
  const table = tableAfter("a1 a2");
  const { steps, ...set } = table;
  expect(applyChanges(undefined, { set, unset: ["drawOffer"], keptSteps: 0, steps })).toStrictEqual(table);
});

test.each([
  ["a move adds a step", "a1 a2 a3", 2],
  ["an undo drops one", "a1", 1],
  ["an undo and other moves replace some", "a1 b2 b3", 1],
])("%s, and the old snapshot stays as it was", (_, line, keptSteps) => {
  const old = tableAfter("a1 a2");
  const now = tableAfter(line);
  expect(applyChanges(old, positionOf(now, keptSteps))).toStrictEqual(now);
  expect(old).toStrictEqual(tableAfter("a1 a2"));
});

test("an optional key is set and unset", () => {
  const sameSteps = { keptSteps: 1, steps: [] };
  const old = tableAfter("a1", { drawOffer: 0, undoOffer: 1 });
  const now = applyChanges(old, { set: { rematchOffer: 0 }, unset: ["drawOffer"], ...sameSteps });
  expect(now).toStrictEqual(tableAfter("a1", { undoOffer: 1, rematchOffer: 0 }));
});
