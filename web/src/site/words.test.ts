import { expect, test } from "vitest";
import { leftText, signed, timeText } from "./words";

test("a time that is left never sounds longer than it is", () => {
  const [minute, hour] = [60_000, 3_600_000];
  const times = [0, 119_000, 2 * minute, hour - 1, hour, 24 * hour - 1, 72 * hour - 1];
  expect(times.map(leftText)).toEqual(["0 s", "119 s", "2 min", "59 min", "1 h 0 min", "23 h 59 min", "2 d 23 h"]);
});

test("terms and changes are put in words", () => {
  expect(timeText({ days: 1 })).toBe("1 day a move");
  expect(timeText({ clock: { initialMs: 90_000, incrementMs: 5000 } })).toBe("1.5 min + 5 s");
  expect([-7, 0, 12].map(signed)).toEqual(["−7", "+0", "+12"]);
});
