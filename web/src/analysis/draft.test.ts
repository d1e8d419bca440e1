import { beforeEach, expect, test, vi } from "vitest";
import { ApiError } from "../api/request";
import type { GameRecord } from "../api/wire";
import { explorerAt, movesOf, recordOf, textOf } from "../testing/explorer";
import { Requests } from "../testing/requests";
import { Draft, draftOf } from "./draft";

beforeEach(() => {
  const items = new Map<string, string>();
  vi.stubGlobal("sessionStorage", { getItem: items.get.bind(items), setItem: items.set.bind(items) });
});

const imported = recordOf("a1 a2", { id: "one", kind: "imported", saves: 3 });
const played = recordOf("a1 a2", { id: "two", kind: "bot", saves: 2 });

/** Opens a record at its first move, as the analysis screen does. */
async function open(record: GameRecord) {
  const added = new Requests<GameRecord, GameRecord>();
  const replaced = new Requests<GameRecord, GameRecord>();
  const explorer = await explorerAt(draftOf(record), 1);
  const draft = new Draft(record, explorer, {
    add: (sent) => added.send(sent),
    replace: (sent) => replaced.send(sent),
  });
  draft.watch();
  return { explorer, draft, added, replaced };
}

test("a stored game has nothing to save until it is edited, and a new board has", async () => {
  const { explorer, draft } = await open(imported);
  expect(draft.unsaved.value).toBe(false);
  expect(draftOf(imported)).toBe(imported);
  explorer.comment("sharp");
  expect(draft.unsaved.value).toBe(true);

  const blank = await open(recordOf("a1"));
  expect(blank.draft.unsaved.value).toBe(true);
});

test.each([
  ["a stored game", imported, { ...imported, id: "another" }],
  ["a linked board", recordOf("a1 a2"), recordOf("a1 a3")],
])("the work on %s outlasts a reload, and shows on no other", async (_, record, another) => {
  const before = await open(record);
  await before.explorer.play("b2");
  const after = await open(record);
  expect(textOf(after.explorer.toRecord().moves)).toBe("a1 a2 (b2)");
  expect(after.draft.unsaved.value).toBe(true);
  expect(draftOf(another)).toBe(another);
});

test.each([
  ["went on", "a1 a2 a3", "a1 {sharp} a2 (b2) a3"],
  ["took another course", "a1 c3 a3", "a1 {sharp} c3 (a2) (b2) a3"],
])("the notes are put on a game that %s since", async (_, line, expected) => {
  const { explorer } = await open(played);
  explorer.comment("sharp");
  await explorer.play("b2");
  const now = draftOf(recordOf(line, { id: played.id, kind: "bot", saves: 9 }));
  expect(textOf(now.moves)).toBe(expected);
});

test("the draft of an import that another tab has saved since keeps its own moves and its own version", async () => {
  const { explorer } = await open(imported);
  explorer.comment("sharp");
  const now = draftOf({ ...imported, moves: movesOf("c3"), saves: 4 });
  expect(textOf(now.moves)).toBe("a1 {sharp} a2");
  expect(now.saves).toBe(3);
});

test("saving replaces an imported game, and each save quotes the one before", async () => {
  const { explorer, draft, replaced } = await open(imported);
  explorer.comment("sharp");
  const saving = draft.save();
  await replaced.answer({ ...imported, saves: 4 });
  expect(await saving).toBe("one");
  expect(draft.unsaved.value).toBe(false);
  expect(draftOf(imported)).toBe(imported);

  explorer.comment("dull");
  draft.save();
  expect(replaced.sent.map(({ saves, moves }) => [saves, textOf(moves)])).toEqual([
    [3, "a1 {sharp} a2"],
    [4, "a1 {dull} a2"],
  ]);
});

test("an edit during a save is still unsaved after it", async () => {
  const { explorer, draft, replaced } = await open(imported);
  explorer.comment("sharp");
  draft.save();
  explorer.comment("sharper");
  await replaced.answer({ ...imported, saves: 4 });
  expect(draft.unsaved.value).toBe(true);
});

test("a game that was played is saved as a copy", async () => {
  const { explorer, draft, added, replaced } = await open(played);
  explorer.comment("sharp");
  const saving = draft.save();
  expect(replaced.sent).toEqual([]);
  await added.answer({ ...played, id: "copy" });
  expect(await saving).toBe("copy");
});

test.each(["conflict", "not_found"] as const)("a save that is refused with %s makes a copy", async (code) => {
  const { explorer, draft, added, replaced } = await open(imported);
  explorer.comment("sharp");
  const saving = draft.save();
  await replaced.answer(new ApiError("refused", code));
  await added.answer({ ...imported, id: "copy" });
  expect(await saving).toBe("copy");
});

test("a save that fails makes no copy, and keeps the work", async () => {
  const { explorer, draft, added, replaced } = await open(imported);
  explorer.comment("sharp");
  const failure = draft.save().catch((error) => error);
  await replaced.answer(new ApiError("the disk is full", "storage"));
  expect(added.sent).toEqual([]);
  expect(await failure).toMatchObject({ message: "the disk is full" });
  expect(draft.unsaved.value).toBe(true);
  expect(textOf(draftOf(imported).moves)).toBe("a1 {sharp} a2");
});
