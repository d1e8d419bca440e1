import { expect, test } from "vitest";
import { isSecondHalf } from "./doubleClicks";

const first = { timeStamp: 1000, clientX: 200, clientY: 300 };

test.each([
  ["soon, on the same spot", { ...first, timeStamp: 1150 }, true],
  ["as late as a slow double click", { ...first, timeStamp: 1490 }, true],
  ["a finger's width away", { timeStamp: 1200, clientX: 209, clientY: 309 }, true],
  ["after a pause", { ...first, timeStamp: 1600 }, false],
  ["on the next button", { ...first, timeStamp: 1150, clientX: 242 }, false],
])("a press %s", (_, press, expected) => {
  expect(isSecondHalf(press, first)).toBe(expected);
});
