import { expect, test } from "vitest";
import { distance, nearestTo, settingsOf } from "./settings";

const rules = (name: string, body: string, game = "war") => ({
  game,
  name,
  text: `format = 1\ngame = "${game}"\nname = "${name}"\n${body}`,
});
const field = (name: string, rows: string, limit = 100) =>
  rules(name, `setup = """\n${rows.replaceAll("/", "\n")}"""\nend.quiet_plies = ${limit}`);

test("settings have dotted keys, and leave out the header", () => {
  expect(settingsOf(rules("A", `[pieces.tank]\nflies = true\nmove = { lines = "any", range = [1, 2] }`))).toEqual([
    ["pieces.tank.flies", "true"],
    ["pieces.tank.move.lines", "any"],
    ["pieces.tank.move.range", "[1,2]"],
  ]);
});

test("another name is no difference, and a key that only one has is", () => {
  expect(distance(field("A", "ab/cd"), field("B", "ab/cd"))).toBe(0);
  expect(distance(rules("A", "size = 5"), rules("A", ""))).toBe(1);
  expect(distance(rules("A", ""), rules("A", "size = 5"))).toBe(1);
});

test("a rule set is nearest to the one of its game whose board it shares most", () => {
  const mine = field("Mine", "ab/cd/ef/gh", 50);
  const others = [
    { ...mine, game: "quax" },
    field("Same limit", "11/22/33/44", 50),
    field("Same board but for a row", "ab/cd/ef/44"),
  ];
  expect(nearestTo(mine, others)?.name).toBe("Same board but for a row");
  expect(nearestTo(mine, [])).toBeUndefined();
});
