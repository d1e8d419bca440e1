import { expect, test } from "vitest";
import type { WarView } from "../api/wire";
import { frameAfter } from "../testing/quax";
import { gameUI } from ".";

test.each([
  ["b2", "b2"],
  ["a2b1", "a1b2"],
  ["a1-b2", "a1b2"],
  ["r-a2", "a1b2"],
  ["r-a1", undefined],
  ["a1", undefined],
  ["d4", undefined],
  ["a1c3", undefined],
  ["swap", undefined],
  ["hello", undefined],
  ["b2b2b2", undefined],
])("in Quax, %s typed ahead is %s", (text, move) => {
  expect(gameUI("quax").readMove(frameAfter(["a1"]).view, text, "black")).toBe(move);
});

const war = {
  tiles: ["b3", "b4", "b5"].map((name) => ({ name })),
  pieces: [
    { tile: "b3", color: "black" },
    { tile: "b5", color: "white" },
  ],
} as WarView;

test.each([
  ["b3-b4", "b3b4"],
  ["b3xb5", "b3b5"],
  ["b3-b4-", "b3b4-"],
  ["b5b4", undefined],
  ["b3b9", undefined],
  ["b3", undefined],
  ["hello", undefined],
])("in War, %s typed ahead is %s", (text, move) => {
  expect(gameUI("war").readMove(war, text, "black")).toBe(move);
});
