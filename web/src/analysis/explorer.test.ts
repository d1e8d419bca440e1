import { afterEach, expect, test, vi } from "vitest";
import { unreachable } from "../api/request";
import type { Preview, Ref } from "../api/wire";
import { explorerAt, recordOf, textOf } from "../testing/explorer";
import { previewAfter } from "../testing/quax";
import { Requests } from "../testing/requests";
import { shownToast } from "../ui/toast";
import { Explorer } from "./explorer";

const treeText = (explorer: Explorer) => textOf(explorer.toRecord().moves);
const position = (explorer: Explorer) => explorer.shown.value?.frame.position;

afterEach(() => vi.useRealTimers());

test("stepping stops at both ends of the line", async () => {
  const explorer = await explorerAt(recordOf("a1 a2 a3"), 2);
  expect(position(explorer)).toBe("after a1 a2");
  await explorer.step(-1);
  expect(position(explorer)).toBe("after a1");
  await explorer.step(Infinity);
  expect(position(explorer)).toBe("after a1 a2 a3");
  await explorer.step(-Infinity);
  expect(explorer.current.value).toBe(explorer.root);
});

test("another move starts a variation, and a known move in any spelling does not", async () => {
  const explorer = await explorerAt(recordOf("a1 a2"), 1);
  await explorer.play("A2");
  expect(explorer.userEdits.value).toBe(0);
  await explorer.step(-1);
  await explorer.play("b2");
  await explorer.play("c3");
  expect(treeText(explorer)).toBe("a1 a2 (b2 c3)");
  expect(position(explorer)).toBe("after a1 b2 c3");
  expect(explorer.userEdits.value).toBe(2);
});

test("an illegal move is refused by its cause alone", async () => {
  const explorer = await explorerAt(recordOf("a1"), 1);
  expect(await explorer.play("a1")).toBeUndefined();
  expect(shownToast.value?.text).toBe("That cell is not free");
  expect(treeText(explorer)).toBe("a1");
});

test("a sidestep goes round the alternatives, and one can become the main line", async () => {
  const moves = [{ move: "a1", variations: [[{ move: "b2" }], [{ move: "c3" }]] }];
  const explorer = await explorerAt(recordOf("", { moves }), 1);
  await explorer.sidestep(-1);
  expect(position(explorer)).toBe("after c3");
  await explorer.sidestep(1);
  expect(position(explorer)).toBe("after a1");
  await explorer.sidestep(1);
  explorer.promote();
  expect(treeText(explorer)).toBe("b2 (a1) (c3)");
});

test("a deleted variation can be put back in its place", async () => {
  const moves = [{ move: "a1", variations: [[{ move: "b2" }, { move: "b3" }], [{ move: "c3" }]] }];
  const explorer = await explorerAt(recordOf("", { moves }), 1);
  await explorer.sidestep(1);
  const undo = explorer.prune();
  expect(treeText(explorer)).toBe("a1 (c3)");
  expect(explorer.current.value).toBe(explorer.root);
  undo();
  expect(treeText(explorer)).toBe("a1 (b2 b3) (c3)");
  expect(explorer.current.value.move).toBe("b2");
});

test("moves after a resignation are a variation, and the result holds only for the line played", async () => {
  const outcome = { result: "black", reason: "White resigned" } as const;
  const explorer = await explorerAt(recordOf("a1 a2", { outcome }), 2);
  await explorer.play("b2");
  expect(treeText(explorer)).toBe("a1 a2 (a2 b2)");
  expect(explorer.toRecord().outcome).toEqual(outcome);
  explorer.promote();
  expect(explorer.toRecord().outcome).toEqual({ result: "none" });
});

test("two tries after a resignation share one variation", async () => {
  const explorer = await explorerAt(recordOf("a1 a2", { outcome: { result: "black" } }), 2);
  const end = explorer.current.value;
  await explorer.play("b2");
  await explorer.go(end);
  await explorer.play("c3");
  expect(treeText(explorer)).toBe("a1 a2 (a2 b2 (c3))");
});

test("the coach's line after the last move does not lengthen an unfinished game", async () => {
  const explorer = await explorerAt(recordOf("a1"), 1);
  const last = explorer.current.value;
  vi.useFakeTimers();
  explorer.replay(last, ["b2"], last);
  await vi.runAllTimersAsync();
  expect(position(explorer)).toBe("after a1 b2");
  expect(textOf(explorer.toRecord(true).moves)).toBe("a1 (a1 b2)");
});

test("the coach's line plays by itself until the user steps, and is no edit", async () => {
  const explorer = await explorerAt(recordOf("a1"), 1);
  vi.useFakeTimers();
  explorer.replay(explorer.root, ["b2", "b3", "c3"], explorer.current.value);
  await vi.advanceTimersToNextTimerAsync();
  await vi.advanceTimersToNextTimerAsync();
  expect(position(explorer)).toBe("after b2 b3");
  explorer.step(-1);
  await vi.runAllTimersAsync();
  expect(position(explorer)).toBe("after b2");
  expect(explorer.userEdits.value).toBe(0);
});

test("a line that the coach has shown is saved as far as the user has played it", async () => {
  const explorer = await explorerAt(recordOf("a1"), 1);
  vi.useFakeTimers();
  explorer.replay(explorer.root, ["b2", "b3", "c3"], explorer.current.value);
  await vi.runAllTimersAsync();
  expect(treeText(explorer)).toBe("a1");
  await explorer.go(explorer.root);
  await explorer.play("b2");
  expect(treeText(explorer)).toBe("a1 (b2)");
  expect(explorer.userEdits.value).toBe(1);
  await explorer.step(1);
  await explorer.play("c1");
  expect(treeText(explorer)).toBe("a1 (b2 b3 c1)");
  await explorer.sidestep(1);
  explorer.comment("or this");
  expect(treeText(explorer)).toBe("a1 (b2 b3 c3 {or this} (c1))");
});

test("the moves of a game that was played here can be neither deleted nor displaced", async () => {
  const explorer = await explorerAt(recordOf("a1 a2", { kind: "bot" }), 1);
  expect(() => explorer.prune()).toThrow("stays in its game");
  await explorer.play("b1");
  expect(explorer.canPromote()).toBe(false);
  await explorer.step(-1);
  await explorer.play("b2");
  expect(explorer.canPromote()).toBe(true);
  explorer.promote();
  expect(treeText(explorer)).toBe("a1 a2 (b2) (b1)");
  explorer.prune();
  expect(treeText(explorer)).toBe("a1 a2 (b1)");
});

function onASlowServer(line: string) {
  const previews = new Requests<Ref, Preview>();
  const explorer = new Explorer(recordOf(line), 0, { preview: (ref) => previews.send(ref) });
  return { explorer, previews };
}

test("a move shows at once, and is taken back if its request fails", async () => {
  const { explorer, previews } = onASlowServer("");
  await previews.answer(previewAfter([]));
  explorer.play("b2");
  expect(explorer.shown.value?.frame.view).toMatchObject({ taken: { b2: "black" } });
  await previews.answer(new Error("no answer"));
  expect(explorer.shown.value).toEqual(previewAfter([]));
});

test("a step while the server is away says so, and is shown when it is back", async () => {
  vi.useFakeTimers();
  const preview = vi.fn().mockResolvedValueOnce(previewAfter([])).mockRejectedValue(unreachable());
  const explorer = new Explorer(recordOf("a1"), 0, { preview });
  await vi.advanceTimersByTimeAsync(0);
  const stepped = explorer.step(1);
  await vi.advanceTimersByTimeAsync(5000);
  expect(explorer.failure.value).toContain("cannot be reached");
  preview.mockResolvedValue(previewAfter(["a1"]));
  await vi.runAllTimersAsync();
  expect(await stepped).toBe(true);
  expect([position(explorer), explorer.failure.value]).toEqual(["after a1", ""]);
});

test("a late answer does not move the board from where the user has gone since", async () => {
  const { explorer, previews } = onASlowServer("a1");
  explorer.step(1);
  await previews.answer(previewAfter(["a1"]), 1);
  await previews.answer(previewAfter([]), 0);
  expect(position(explorer)).toBe("after a1");

  explorer.play("b2");
  explorer.step(-1);
  await previews.answer(previewAfter(["a1", "b2"]));
  expect(explorer.shown.value).toEqual(previewAfter([]));
});
