import { describe, expect, test, vi } from "vitest";
import { ApiError } from "../api/request";
import { frameAfter, tableAfter } from "../testing/quax";
import { settle } from "../testing/requests";
import { sessionAt } from "../testing/session";
import { shownToast } from "../ui/toast";

describe("a move", () => {
  test("shows before the server has answered, and then as the server has it", async () => {
    const { session, commands } = sessionAt(tableAfter("a1 a2"));
    session.move("b2");
    expect(commands.sent).toEqual([{ name: "moves", revision: 2, move: "b2" }]);
    expect(session.frame.value).toMatchObject({ ply: 3, turn: "white", view: { taken: { b2: "black" } } });
    expect(session.canMove.value).toBe(false);

    await commands.answer(tableAfter("a1 a2 b2"));
    expect(session.frame.value).toEqual(frameAfter(["a1", "a2", "b2"]));
  });

  test("gives way to a newer position from the socket, even before its answer", () => {
    const { session, socket } = sessionAt(tableAfter(""));
    session.move("b2");
    socket.send(tableAfter("b2 c3"));
    expect(session.frame.value).toEqual(frameAfter(["b2", "c3"]));
  });

  test("is taken back with the reason if it is refused", async () => {
    const { session, commands, tables } = sessionAt(tableAfter(""));
    session.move("b2");
    await commands.answer(new ApiError("the disk is full", "storage"));
    await tables.answer(tableAfter(""));
    expect(shownToast.value?.text).toBe("The disk is full");
    expect(session.frame.value).toEqual(frameAfter([]));
    expect(session.canMove.value).toBe(true);
  });

  test("that is illegal is not shown, and is still sent so that the server says why", () => {
    const { session, commands } = sessionAt(tableAfter("a1 a2"));
    session.move("a1");
    expect(session.frame.value?.ply).toBe(2);
    expect(commands.sent).toHaveLength(1);
  });

  test("is not sent twice by a double click", () => {
    const { session, commands } = sessionAt(tableAfter(""));
    session.move("b2");
    session.move("b2");
    expect(commands.sent).toHaveLength(1);
  });

  const bot = { name: "Level 1", bot: "level:1" };
  test.each([
    ["Wait for your turn.", tableAfter("a1")],
    ["Wait for your turn.", tableAfter("a1 swap", { seats: [1] })],
    ["The game is over.", tableAfter("", { outcome: { result: "white" } })],
    ["You are watching.", tableAfter("", { seats: [] })],
    ["You are watching two bots play.", tableAfter("", { seats: [], players: [bot, bot] })],
  ])("is held back with: %s", (reason, table) => {
    const { session, commands } = sessionAt(table);
    session.move("b2");
    expect(shownToast.value?.text).toBe(reason);
    expect(commands.sent).toEqual([]);
  });

  test("is awaited by the next command, which then quotes the new revision", async () => {
    const { session, commands, bases } = sessionAt(tableAfter(""));
    session.move("b2");
    session.send("undo", { revision: 0 });
    expect(commands.sent).toHaveLength(1);
    await commands.answer(tableAfter("b2"));
    expect(commands.sent[1]).toEqual({ name: "undo", revision: 1 });
    expect(bases).toEqual([tableAfter(""), tableAfter("b2")]);
  });
});

describe("the connection", () => {
  test("ignores an answer that is older than the socket's last message", async () => {
    const { session, socket, commands } = sessionAt(tableAfter(""));
    session.move("b2");
    socket.send(tableAfter("b2 c3"));
    await commands.answer(tableAfter("b2"));
    expect(session.table.value?.steps).toHaveLength(2);
  });

  test("is down while the server is away, and takes any version from a restarted one", async () => {
    const { session, socket, tables } = sessionAt(tableAfter("a1", { version: 50 }));
    socket.drop();
    await tables.answer(new ApiError("Quarrel cannot be reached.", "unreachable"));
    expect(session.connection.value).toBe("down");
    expect(session.failure).toBe("Quarrel cannot be reached.");
    expect(socket.open).toBe(true);

    socket.send(tableAfter("a1 a2", { version: 1 }), true);
    expect(session.connection.value).toBe("up");
    expect(session.frame.value?.ply).toBe(2);
  });

  test("counts a clock's time from when its table arrived, and stops while the server is away", async () => {
    const { session, socket, tables } = sessionAt(tableAfter(""));
    const now = vi.spyOn(performance, "now").mockReturnValue(5000);
    socket.send(tableAfter("a1"));
    now.mockReturnValue(9000);
    socket.send(tableAfter("a1"));
    expect(session.elapsedMs()).toBe(4000);
    for (const later of [12_000, 15_000]) {
      socket.drop();
      await tables.answer(new ApiError("away", "unreachable"));
      now.mockReturnValue(later);
      expect(session.elapsedMs()).toBe(4000);
    }
    now.mockRestore();
  });

  test("comes back to a deleted game once it is restored", async () => {
    const { session, socket, tables } = sessionAt(tableAfter(""));
    socket.drop();
    await tables.answer(new ApiError("there is no such game", "not_found"));
    expect(session.connection.value).toBe("gone");
    expect(socket.open).toBe(true);
    socket.send(tableAfter(""), true);
    expect(session.connection.value).toBe("up");
  });
});

describe("an undo", () => {
  const bot = { name: "Level 1", bot: "level:1" };
  const stale = new ApiError("the game has moved on", "conflict");

  test("pauses two bots first, and each of two quick presses counts", async () => {
    const watched = (line: string, revision: number) =>
      tableAfter(line, { players: [bot, bot], seats: [], revision, version: revision });
    const { session, commands } = sessionAt(watched("a1", 1));
    session.undo();
    session.undo();
    await settle();
    await commands.answer(watched("a1 a2 a3", 3));
    await commands.answer(watched("a1 a2", 4));
    await commands.answer(watched("a1 a2", 4));
    const pause = { name: "playback", paused: true };
    expect(commands.sent).toEqual([pause, { name: "undo", revision: 3 }, pause, { name: "undo", revision: 4 }]);
  });

  test.each([
    ["is sent again if only the bot's answer overtook it", bot, "a1 a2", [1, 2]],
    ["is not if another tab has also moved", bot, "a1 a2 a3", [1]],
    ["is not if a person answered", { name: "Bob" }, "a1 a2", [1]],
  ])("%s", async (_, opponent, line, revisions) => {
    const against = (line: string) => tableAfter(line, { players: [{ name: "You" }, opponent] });
    const { session, commands, tables } = sessionAt(against("a1"));
    session.undo();
    await settle();
    await commands.answer(stale);
    await tables.answer(against(line));
    expect(commands.sent).toEqual(revisions.map((revision) => ({ name: "undo", revision })));
  });
});

describe("an offer", () => {
  test.each(["drawOffer", "undoOffer", "rematchOffer"])("that is declined is reported: %s", (offer) => {
    const { socket } = sessionAt(tableAfter("a1", { [offer]: 0 }));
    socket.send(tableAfter("a1", { version: 2 }));
    expect(shownToast.value?.text).toBe("Your offer is declined.");
  });

  test.each([
    ["the opponent's", { drawOffer: 1 }, tableAfter("a1", { version: 2 })],
    ["ended by a move", { drawOffer: 0 }, tableAfter("a1 a2")],
    ["an accepted rematch", { rematchOffer: 0 }, tableAfter("a1", { version: 2, rematch: "next" })],
  ])("is not called declined if it was %s", (_, offer, next) => {
    const { socket } = sessionAt(tableAfter("a1", offer));
    socket.send(next);
    expect(shownToast.value).toBeUndefined();
  });

  test("that is declined before the server has answered it is still reported", () => {
    const { session, socket } = sessionAt(tableAfter("a1"));
    session.send("offer-draw", { revision: 1, seat: 0 });
    socket.send(tableAfter("a1", { version: 2, drawOffer: 0 }));
    socket.send(tableAfter("a1", { version: 3 }));
    expect(shownToast.value?.text).toBe("Your offer is declined.");
  });

  test("is not called declined if this player withdraws it", async () => {
    const { session, commands } = sessionAt(tableAfter("a1", { drawOffer: 0 }));
    session.send("decline-draw", { revision: 1, seat: 0 });
    await commands.answer(tableAfter("a1", { version: 2 }));
    expect(session.table.value?.drawOffer).toBeUndefined();
    expect(shownToast.value).toBeUndefined();
  });

  test("of a takeback is reported when it is accepted", () => {
    const { socket } = sessionAt(tableAfter("a1", { undoOffer: 0 }));
    socket.send(tableAfter("", { version: 2, revision: 2 }));
    expect(shownToast.value?.text).toBe("The move is taken back.");
  });
});

describe("browsing", () => {
  test("adds up quick steps, and shows the last frame asked for", async () => {
    const { session, frames } = sessionAt(tableAfter("a1 a2 a3 b1"));
    session.step(-1);
    session.step(-1);
    expect(frames.sent).toEqual([3, 2]);
    await frames.answer(frameAfter(["a1", "a2"]), 1);
    await frames.answer(frameAfter(["a1", "a2", "a3"]), 0);
    expect(session.frame.value?.ply).toBe(2);
    expect(session.canMove.value).toBe(false);

    await session.step(Infinity);
    expect(session.frame.value?.ply).toBe(4);
    expect(session.canMove.value).toBe(true);
  });

  test("goes on through a new move, and ends with an undo", async () => {
    const { session, socket, frames } = sessionAt(tableAfter("a1 a2 a3"));
    session.step(-Infinity);
    expect(frames.sent).toEqual([0]);
    await frames.answer(frameAfter([]));
    socket.send(tableAfter("a1 a2 a3 b1"));
    expect(session.frame.value?.ply).toBe(0);
    socket.send(tableAfter("a1 a2", { version: 5, revision: 5 }));
    expect(session.frame.value?.ply).toBe(2);
  });

  test("steps on from the frame shown after a step has failed", async () => {
    const { session, frames } = sessionAt(tableAfter("a1 a2 a3"));
    session.step(-1);
    await frames.answer(new Error("no answer"));
    session.step(-1);
    expect(frames.sent).toEqual([2, 2]);
  });
});
