import { expect, test, vi } from "vitest";
import type { PracticeAnswer, PracticeTry } from "../api/wire";
import { preview } from "../testing/explorer";
import { settle } from "../testing/requests";
import { Attempt } from "./attempt";
import { linesAround } from "./Trend";

vi.mock("../board/sounds", () => ({ sound: () => {} }));
vi.mock("../ui/pause", () => ({ pause: async () => {} }));

const WRONG: PracticeAnswer = { right: false, done: false, text: "No.", rating: { before: 800, after: 700 } };

/** An exercise after one move of a game, whose solution is b1, answered by c1, and then a2. */
async function attemptWith(failures = 0) {
  const tries: string[] = [];
  let left = failures;
  async function tryMove(_: string, { moves }: PracticeTry): Promise<PracticeAnswer> {
    tries.push(moves.join(" "));
    if (left-- > 0) throw new Error("the server is away");
    if (moves.join() === "b1") return { right: true, done: false, text: "", moves: ["c1"] };
    return moves.join() === "b1,c1,a2" ? { right: true, done: true, text: "Solved." } : WRONG;
  }
  const exercise = { id: "x", kind: "puzzle" as const, start: { game: "quax", moves: ["a1"] }, text: "", again: false };
  const attempt = new Attempt(exercise, { preview, tryMove, reveal: async () => ({ move: "a2" }) });
  await settle();
  return { attempt, tries };
}

test("a wrong try goes back to the last reply, and keeps the first change of the rating", async () => {
  const { attempt, tries } = await attemptWith();
  await attempt.play("b1");
  await attempt.play("b2");
  expect(attempt.stage.value.name).toBe("wrong");
  await attempt.reveal();
  await settle();
  expect(attempt.stage.value).toMatchObject({ name: "solving", revealed: "a2" });
  await attempt.play("a2");
  expect(tries).toEqual(["b1", "b1 c1 b2", "b1 c1 a2"]);
  expect([attempt.stage.value.name, attempt.rating.value?.after]).toEqual(["done", 700]);
});

test("a second click sends nothing while the first is judged", async () => {
  const { attempt, tries } = await attemptWith();
  await Promise.all([attempt.play("b1"), attempt.play("b2")]);
  expect(tries).toEqual(["b1"]);
});

test("a move whose request fails is taken back, and can be played again", async () => {
  const { attempt } = await attemptWith(1);
  await attempt.play("b1");
  await settle();
  expect(attempt.explorer.current.value).toBe(attempt.posed);
  await attempt.play("b1");
  expect(attempt.explorer.current.value.move).toBe("c1");
});

test("a chart shows the lines around its points", () => {
  const lines = [100, 200, 300, 400].map((value) => ({ value, label: "" }));
  const around = (...values: number[]) => linesAround(lines, values).map(({ value }) => value);
  expect([around(250), around(200), around(50, 500)]).toEqual([
    [200, 300],
    [100, 200, 300],
    [100, 200, 300, 400],
  ]);
});
