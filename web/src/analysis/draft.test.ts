import { beforeEach, expect, test } from "vitest";
import { ApiError, unreachable } from "../api/request";
import type { GameRecord } from "../api/wire";
import { draftsIn } from "../app/drafts";
import { movesOf, preview, recordOf, textOf } from "../testing/explorer";
import { Requests, settle } from "../testing/requests";
import { newBrowser, newTab } from "../testing/storage";
import { Draft } from "./draft";

beforeEach(newBrowser);

const imported = recordOf("a1 a2", { id: "one", kind: "imported", saves: 3 });
const played = recordOf("a1 a2", { id: "two", kind: "bot", saves: 2 });

/** Opens a record at its first move, as the analysis screen does. */
async function open(record: GameRecord) {
  const added = new Requests<GameRecord, GameRecord>();
  const replaced = new Requests<GameRecord, GameRecord>();
  const keys: string[] = [];
  const library = { latest: { ...record, moves: movesOf("c3"), saves: 7 } };
  const server = {
    preview,
    add(record: GameRecord, key: string) {
      keys.push(key);
      return added.send(record);
    },
    replace: replaced.send.bind(replaced),
    record: async () => library.latest,
    pgn: async ({ moves }: GameRecord) => ({ text: textOf(moves) }),
  };
  const draft = new Draft(record, { ply: 1, resume: true }, server);
  draft.watch(() => ({ title: "", address: "" }));
  await settle();
  return { explorer: draft.explorer, draft, added, replaced, keys, library };
}

const reopened = async (record: GameRecord) => textOf((await open(record)).draft.record().moves);

test("a game is unsaved only once it is edited", async () => {
  const { explorer, draft } = await open(imported);
  expect(draft.unsaved.value).toBe(false);
  expect(draftsIn("analysis")).toEqual([]);
  explorer.comment("sharp");
  expect(draft.unsaved.value).toBe(true);
});

test.each([
  ["a stored game", imported, { ...imported, id: "another" }],
  ["a played game", played, { ...played, id: "another" }],
  ["a linked board", recordOf("a1 a2"), recordOf("a1 a3")],
])("the work on %s outlasts its tab, is marked as unsaved, and shows on no other", async (_, record, another) => {
  const before = await open(record);
  await before.explorer.play("b2");
  newTab();
  const after = await open(record);
  expect(textOf(after.draft.record().moves)).toBe("a1 a2 (b2)");
  expect(after.draft.unsaved.value).toBe(true);
  expect((await open(another)).draft.unsaved.value).toBe(false);
});

test("discarded work is gone", async () => {
  const { explorer, draft } = await open(imported);
  explorer.prune();
  draft.discard();
  expect(await reopened(imported)).toBe("a1 a2");
});

test.each([
  ["went on", "a1 a2 a3", "a1 {sharp} a2 (b2) a3"],
  ["took another course", "a1 c3 a3", "a1 {sharp} c3 (a2) (b2) a3"],
  ["lost a move to Undo", "a1", "a1 {sharp} (a1 a2 (b2))"],
])("the notes are put on a game that %s since", async (_, line, expected) => {
  const { explorer } = await open(played);
  explorer.comment("sharp");
  await explorer.play("b2");
  expect(await reopened({ ...played, moves: movesOf(line), saves: 9 })).toBe(expected);
});

test.each([
  ["a1 a2", "a1 a2", "a1 a2 (a2 b1 b2)"],
  ["a1 a2", "a1 a2 b1 c3", "a1 a2 b1 c3 (b2)"],
  ["", "c3", "c3 (b1 b2)"],
  ["", "b1", "b1 (b1 b2)"],
  ["", "", "b1 b2"],
])("moves tried after %j are not part of a game that ends as %j", async (before, after, expected) => {
  const { explorer } = await open({ ...played, moves: movesOf(before) });
  await explorer.step(Infinity);
  await explorer.play("b1");
  await explorer.play("b2");
  const ended = await open({ ...played, moves: movesOf(after), outcome: { result: "white" }, saves: 9 });
  expect(textOf(ended.explorer.gameLine().slice(1))).toBe(after);
  expect(textOf(ended.draft.record().moves)).toBe(expected);
});

test("the draft of an import that another tab has saved since keeps its own moves and its own version", async () => {
  const { explorer } = await open(imported);
  explorer.comment("sharp");
  const { draft } = await open({ ...imported, moves: movesOf("c3"), saves: 4 });
  expect(textOf(draft.record().moves)).toBe("a1 {sharp} a2");
  expect(draft.record().saves).toBe(3);
  expect(draft.overtaken).toBe(true);
});

test("a rename saves none of the unsaved work, which can still be saved after it", async () => {
  const { explorer, draft, replaced } = await open(imported);
  explorer.prune();
  draft.rename("New");
  expect(textOf(replaced.sent[0]?.moves ?? [])).toBe("a1 a2");
  const renamed = { ...imported, name: "New", saves: 4 };
  await replaced.answer(renamed);
  expect(draft.unsaved.value).toBe(true);
  const later = (await open(renamed)).draft;
  expect([later.overtaken, later.record().moves]).toEqual([false, []]);
});

test("a name replaces only the old name among the tags", async () => {
  const site = { name: "Site", value: "Home" };
  const { draft, replaced } = await open({ ...imported, tags: [{ name: "Event", value: "Old" }, site] });
  draft.save("New");
  expect(replaced.sent[0]?.tags).toEqual([{ name: "Event", value: "New" }, site]);
});

test("saving replaces an imported game, and each save quotes the one before", async () => {
  const { explorer, draft, replaced } = await open(imported);
  explorer.comment("sharp");
  const saving = draft.save();
  await replaced.answer({ ...imported, saves: 4 });
  expect((await saving).id).toBe("one");
  expect(draft.unsaved.value).toBe(false);
  expect(draftsIn("analysis")).toEqual([]);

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
  const later = await open({ ...imported, saves: 4 });
  expect(textOf(later.draft.record().moves)).toBe("a1 {sharper} a2");
  expect(later.draft.overtaken).toBe(false);
});

test("a game that was played is saved as a copy", async () => {
  const { explorer, draft, added, replaced } = await open(played);
  explorer.comment("sharp");
  const saving = draft.save();
  expect(replaced.sent).toEqual([]);
  await added.answer({ ...played, id: "copy" });
  expect((await saving).id).toBe("copy");
});

test.each(["conflict", "not_found"] as const)("a save that is refused with %s makes a copy", async (code) => {
  const { explorer, draft, added, replaced } = await open(imported);
  explorer.comment("sharp");
  const saving = draft.save();
  await replaced.answer(new ApiError("refused", code));
  await added.answer({ ...imported, id: "copy" });
  expect((await saving).id).toBe("copy");
});

test("a save that fails makes no copy, and keeps the work", async () => {
  const { explorer, draft, added, replaced } = await open(imported);
  explorer.comment("sharp");
  const failure = draft.save().catch((error) => error);
  await replaced.answer(new ApiError("the disk is full", "storage"));
  expect(added.sent).toEqual([]);
  expect(await failure).toMatchObject({ message: "the disk is full" });
  expect(draft.unsaved.value).toBe(true);
  expect(await reopened(imported)).toBe("a1 {sharp} a2");
});

test("a copy whose answer was lost is sent under the same key, even after a reload", async () => {
  const before = await open(played);
  before.explorer.comment("sharp");
  before.draft.save().catch(() => {});
  await before.added.answer(unreachable());
  const after = await open(played);
  after.draft.save();
  await after.added.answer({ ...played, id: "copy" });
  expect(after.keys).toEqual(before.keys);

  after.draft.save();
  expect(after.keys[1]).not.toBe(after.keys[0]);
});

test.each(["sharp", "sharper"])("a replacement whose answer was lost makes no copy when saved as %j", async (text) => {
  const { explorer, draft, added, replaced, library } = await open(imported);
  explorer.comment("sharp");
  draft.save().catch(() => {});
  library.latest = { ...draft.record(), saves: 4 };
  await replaced.answer(unreachable());

  explorer.comment(text);
  const saving = draft.save();
  await replaced.answer(new ApiError("refused", "conflict"));
  expect(replaced.sent.at(-1)).toMatchObject({ saves: 4, moves: draft.record().moves });
  await replaced.answer({ ...imported, saves: 5 });
  expect((await saving).id).toBe("one");
  expect(added.sent).toEqual([]);
});
