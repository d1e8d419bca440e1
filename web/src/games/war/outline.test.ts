import { expect, test } from "vitest";
import { CELL } from "../grid";
import { outline } from "./outline";

const centersOf = (diagram: string) =>
  diagram
    .split("/")
    .flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "w" ? { x: x * CELL, y: y * CELL } : [])));

test.each([
  ["", 0],
  ["w", 1],
  ["ww/w.", 1],
  ["w./.w", 2],
  ["www/w.w/www", 2],
])("the cells %s have %i shores, which stay within them", (diagram, shores) => {
  const centers = centersOf(diagram);
  const path = outline(centers, 7, 5);
  expect(path.match(/M/g) ?? []).toHaveLength(shores);
  for (const [, x, y] of path.matchAll(/Q(\S+) (\S+)/g)) {
    const distances = centers.map((at) => Math.max(Math.abs(at.x - Number(x)), Math.abs(at.y - Number(y))));
    expect(Math.min(...distances)).toBeLessThan(CELL / 2);
  }
});
