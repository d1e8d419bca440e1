import { parse } from "smol-toml";
import { beforeEach, expect, test, vi } from "vitest";
import type { RuleSet } from "../api/wire";
import { draftsIn } from "../app/drafts";
import { newBrowser, newTab } from "../testing/storage";
import { RulesDraft } from "./draft";
import { saveRules } from "./saving";

vi.mock("./saving", () => ({ saveRules: vi.fn() }));

beforeEach(newBrowser);

const textOf = (name: string, size: number) => `name = "${name}"\nsize = ${size}\n`;
const set = (name: string, size: number, origin?: string) => ({ game: "quax", name, text: textOf(name, size), origin });
const builtIn = [set("Standard", 11), set("Small", 5)];
const sizeIn = (draft: RulesDraft) => parse(draft.text.value).size;

function open(name: string, ...saved: RuleSet[]): RulesDraft {
  const draft = RulesDraft.open({ builtIn, saved }, "quax", name);
  if (!draft) throw new Error(`There is no ${name}.`);
  return draft;
}

test("work that is undone leaves no draft", () => {
  const draft = open("Standard");
  draft.edit(textOf("Standard 2", 7));
  expect(draftsIn("rules").map(({ title }) => title)).toEqual(["Standard 2, from Standard"]);
  draft.undo();
  expect([draft.unsaved.value, draftsIn("rules")]).toEqual([false, []]);
});

test("a draft opens in a new tab, even after its source is changed or deleted", () => {
  open("Mine", set("Mine", 7)).edit(textOf("Mine", 8));
  newTab();
  const overtaken = open("Mine", set("Mine", 9));
  expect([sizeIn(overtaken), overtaken.fate]).toEqual([8, "changed"]);
  expect([sizeIn(open("Mine")), open("Mine").fate]).toEqual([8, "gone"]);
  overtaken.discard();
  expect([sizeIn(overtaken), overtaken.fate, draftsIn("rules")]).toEqual([9, undefined, []]);
});

test("the editor shows a newer version only if it has no unsaved work", () => {
  const draft = open("Mine", set("Mine", 7));
  draft.follow({ builtIn, saved: [set("Mine", 8)] });
  expect(sizeIn(draft)).toBe(8);
  draft.edit(textOf("Mine", 4));
  draft.follow({ builtIn, saved: [set("Mine", 9)] });
  expect(sizeIn(draft)).toBe(4);
});

test("a study compares with what was opened, or while that is unchanged, with its origin", () => {
  const copy = open("Standard");
  expect(copy.baseline).toBeUndefined();
  copy.edit(textOf("Standard 2", 5));
  expect(copy.baseline?.name).toBe("Standard");
  const mine = open("Mine", set("Mine", 5, "Standard"));
  expect(mine.baseline?.name).toBe("Standard");
  mine.edit(textOf("Mine", 6));
  expect(mine.baseline?.name).toBe("Mine");
});

test("a failed save keeps the draft, and so does an edit during a save", async () => {
  const draft = open("Standard");
  vi.spyOn(draft, "checked").mockResolvedValue(set("Mine", 7));
  draft.edit(textOf("Mine", 7));
  vi.mocked(saveRules).mockRejectedValueOnce(new Error("away"));
  await expect(draft.save()).rejects.toThrow("away");
  expect(sizeIn(open("Standard"))).toBe(7);

  vi.mocked(saveRules).mockResolvedValueOnce(set("Mine", 7));
  const saving = draft.save();
  draft.edit(textOf("Mine", 8));
  await saving;
  expect([sizeIn(open("Standard")), sizeIn(open("Mine", set("Mine", 7)))]).toEqual([11, 8]);
});
