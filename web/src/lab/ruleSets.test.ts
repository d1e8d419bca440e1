import { expect, test } from "vitest";
import { freeName, originOf } from "./ruleSets";

const set = (name: string, size = 5, origin?: string) => ({ game: "quax", name, text: `size = ${size}`, origin });
const free = (name: string, ...taken: string[]) =>
  freeName({ builtIn: [set("Mesa")], saved: taken.map((each) => set(each)) }, set(name));

test("a copy keeps the whole name", () => {
  expect(free("Ridge")).toBe("Ridge");
  expect(free("MESA")).toBe("MESA 2");
  expect(free("Mesa", "Mesa 2")).toBe("Mesa 3");
  expect(free("Kursk 1943", "Kursk 1943")).toBe("Kursk 1943 (2)");
  expect(free("Kursk 1943 (2)", "Kursk 1943 (2)")).toBe("Kursk 1943 (3)");
});

test("a copy's name stays within the limit, and cuts no character in two", () => {
  const long = "🎲".repeat(80);
  expect(free(long, long)).toBe(`${"🎲".repeat(78)} 2`);
});

test("the origin is the set that was opened, however like another the rules have become", () => {
  const ruleSets = { builtIn: [set("Mesa", 9), set("Skirmish", 7)], saved: [] };
  expect(originOf(ruleSets, set("Mine", 7, "Mesa"))?.name).toBe("Mesa");
  expect(originOf(ruleSets, set("Mine", 7, "Deleted"))?.name).toBe("Skirmish");
});
