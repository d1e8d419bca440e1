import { expect, test } from "vitest";
import { changed, historyOf, redone, undone } from "./history";

const start = historyOf("");

test("undo and redo go back and forth, and stop at the ends", () => {
  const twice = changed(changed(start, "a"), "b");
  expect(undone(twice).value).toBe("a");
  expect(undone(undone(undone(twice))).value).toBe("");
  expect(redone(undone(undone(twice))).value).toBe("a");
  expect(redone(redone(redone(undone(undone(twice)))))).toEqual(twice);
});

test("changes in a row under one name are one step", () => {
  const typed = changed(changed(start, "1", "size"), "12", "size");
  expect(typed.past).toEqual([""]);
  expect(changed(typed, "x", "name").past).toEqual(["", "12"]);
});

test("a change after an undo is a new step, and leaves nothing to redo", () => {
  const history = changed(undone(changed(changed(start, "a"), "1", "size")), "2", "size");
  expect(history).toMatchObject({ past: ["", "a"], value: "2", future: [] });
});

test("a change to the same value is no step, and keeps what can be redone", () => {
  const history = undone(changed(start, "a"));
  expect(changed(history, "")).toBe(history);
});

test("only the last 200 steps are kept", () => {
  let history = historyOf(0);
  for (let step = 1; step <= 250; step++) history = changed(history, step);
  expect(history.past).toHaveLength(200);
  expect(history.past[0]).toBe(50);
});
