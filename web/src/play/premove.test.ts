import { expect, test } from "vitest";
import type { Snapshot } from "../api/wire";
import { frameAfter, tableAfter } from "../testing/quax";
import { sessionAt } from "../testing/session";
import { shownToast } from "../ui/toast";

function premoving(table: Snapshot, move: string) {
  const handles = sessionAt(table);
  handles.session.premove.value = move;
  return handles;
}

test.each([
  ["on the opponent's turn", tableAfter("a1"), "black"],
  ["after a swap, in the new color", tableAfter("a1 swap a2"), "white"],
  ["not on one's own turn", tableAfter("a1 a2"), undefined],
  ["not by one who watches", tableAfter("a1", { seats: [] }), undefined],
  ["not by one who plays both sides", tableAfter("a1", { seats: [0, 1] }), undefined],
  ["not after the end", tableAfter("a1", { outcome: { result: "black" } }), undefined],
])("a move may be chosen ahead: %s", (_, table, color) => {
  expect(sessionAt(table).session.premoveColor.value).toBe(color);
});

test("a premove is sent once the opponent has moved", () => {
  const { session, socket, commands } = premoving(tableAfter("a1"), "b2");
  socket.send(tableAfter("a1", { version: 2, thinking: true }));
  expect(commands.sent).toEqual([]);
  socket.send(tableAfter("a1 a2", { version: 3 }));
  expect(commands.sent).toEqual([{ name: "moves", revision: 2, move: "b2" }]);
  expect(session.premove.value).toBeUndefined();
});

test("a premove outlasts the answer to the move before it", async () => {
  const { session, socket, commands } = sessionAt(tableAfter(""));
  session.move("a1");
  session.premove.value = "b2";
  await commands.answer(tableAfter("a1"));
  socket.send(tableAfter("a1 a2"));
  expect(commands.sent[1]).toEqual({ name: "moves", revision: 2, move: "b2" });
});

test("a premove that has become illegal is dropped, with a notice", () => {
  const { session, socket, commands } = premoving(tableAfter("a1"), "b2");
  socket.send(tableAfter("a1 b2"));
  expect(commands.sent).toEqual([]);
  expect(session.premove.value).toBeUndefined();
  expect(shownToast.value?.text).toBe("b2 is not possible now.");
});

test.each([
  ["an undo", tableAfter("", { version: 2, revision: 2 })],
  ["a swap", tableAfter("a1 swap")],
  ["the end of the game", tableAfter("a1 a2", { outcome: { result: "white" } })],
])("a premove is canceled by %s", (_, next) => {
  const { session, socket, commands } = premoving(tableAfter("a1"), "b2");
  socket.send(next);
  expect(session.premove.value).toBeUndefined();
  expect(commands.sent).toEqual([]);
});

test("a premove is canceled if the move before it is refused", async () => {
  const { session, commands } = sessionAt(tableAfter(""));
  session.move("a1");
  session.premove.value = "b2";
  await commands.answer(new Error("no answer"));
  expect(session.premove.value).toBeUndefined();
});

test("a premove is not played while an earlier position is shown", async () => {
  const { session, socket, commands, frames } = premoving(tableAfter("a1"), "b2");
  session.browse(0);
  await frames.answer(frameAfter([]));
  socket.send(tableAfter("a1 a2"));
  expect(commands.sent).toEqual([]);
  expect(shownToast.value).toBeUndefined();
});

test("a move typed ahead is kept in its usual spelling, and other text is refused at once", () => {
  const { session, socket, commands } = sessionAt(tableAfter("a1"));
  session.enter("hello");
  expect(session.premove.value).toBeUndefined();
  expect(shownToast.value?.text).toContain("is not a move");
  session.enter("b3");
  socket.send(tableAfter("a1 a2"));
  expect(commands.sent).toEqual([{ name: "moves", revision: 2, move: "b3" }]);
});

test("a swap can be typed ahead", () => {
  const { session, socket, commands } = sessionAt(tableAfter("", { seats: [1] }));
  session.enter("swap");
  socket.send(tableAfter("a1", { seats: [1] }));
  expect(commands.sent).toEqual([{ name: "moves", revision: 1, move: "swap" }]);
});
