import { expect, describe as group, test } from "vitest";
import type { WarActionView, WarArmyView, WarView } from "../../api/wire";
import { warAction, warPiece, warRules, warView } from "../../testing/war";
import { marksOf } from "./Marks";
import { afterAction, UNJUDGED } from "./model";
import { aimNote, alarms, describe, notesOn, notices, tiebreakNow, warningOf } from "./words";

const armies = (black: Partial<WarArmyView>, white: Partial<WarArmyView> = {}): WarView["armies"] => [
  { ...UNJUDGED[0], ...black },
  { ...UNJUDGED[1], ...white },
];

test.each<[Partial<WarActionView>, string]>([
  [{ victim: "a3", spent: true }, "Intercepted by the Air Defense on a3: it and the Bomber are destroyed."],
  [{ victim: "a3" }, "Intercepted by the Air Defense on a3, which is destroyed instead."],
  [{ spent: true }, "Intercepted by the Air Defense on a3, which survives. The Bomber is destroyed."],
  [{ met: "b4" }, "Intercepted over b4 by the Air Defense on a3, which survives."],
])("the warning of an interception with %o", (effect, warning) => {
  const action = warAction("b1b5", { letter: "B", intercepted: true, guard: "a3", guardLetter: "D", ...effect });
  const view = warView([warPiece("bb1", { actions: [action] }), warPiece("Da3")]);
  expect(warningOf({ view, rules: warRules() }, "b1b5")).toBe(warning);
});

group("a gun that needs a spotter, and gains range from height", () => {
  const shot = warAction("a1a5", { kind: "shell", spotter: "c5" });
  const piece = warPiece("aa1", { actions: [shot], covers: ["a3", "a4", "a5"], unseen: ["c1", "d1"] });
  const board = {
    view: warView([piece, warPiece("ic5"), warPiece("Ba5"), warPiece("Id1")]),
    rules: warRules({}, { A: { needsSight: true, levelRange: 3 } }),
  };

  test("has a mark for each", () => {
    expect(marksOf({ ...board, piece }).map((mark) => mark.join(" "))).toEqual([
      "a3 range",
      "a4 range",
      "c1 unspotted",
      "d1 hidden",
      "a5 attack",
      "a5 farther",
      "c5 spotter",
    ]);
  });

  test("says the same on its card and to a screen reader", () => {
    const notes = [
      "The Infantry on c5 spots the Bomber on a5.",
      "It has no spotter for the Infantry on d1.",
      "Height extends its range to a5.",
    ];
    expect(notesOn(board, piece)).toEqual(notes);
    expect(`${describe(board, "a1")}.`).toBe(`Black's Artillery, height 0. ${notes.join(" ")}`);
  });

  test("says it beside the tile at which it is aimed", () => {
    expect(aimNote(board, piece, "a5")).toEqual({
      text: "Spotted by the Infantry on c5. Height adds 1 to its range.",
      warns: false,
    });
    expect(aimNote(board, piece, "d1")).toEqual({ text: "No spotter: none of Black's pieces sees d1.", warns: true });
    expect(aimNote(board, piece, "a4")).toBeUndefined();
  });
});

test("a screen reader hears of the ground and of a guard's zone", () => {
  const board = {
    view: warView([warPiece("Da3", { shields: ["a3", "b3"] })]),
    rules: warRules({ ground: { b3: "mud" } }),
  };
  expect(describe(board, "b3")).toBe("empty, mud, height 0, in the zone of White's Air Defense on a3");
  expect(describe(board, "a3")).toBe("White's Air Defense, height 0");
});

group("an objective", () => {
  const rules = warRules({ ground: { c3: "objective" } });

  test("is noted when the enemy can step onto it", () => {
    const view = warView([warPiece("Ic4", { actions: [warAction("c4c3", { claims: true })] })]);
    expect(notices({ view, rules }, "black")).toEqual(["White's Infantry on c4 can reach the objective on c3."]);
    expect(notices({ view, rules }, "white")).toEqual([]);
  });

  test("sounds the alarm while it is held, beside any other", () => {
    const view = warView([warPiece("Ic3"), warPiece("ca1"), warPiece("Ba4")], {
      armies: armies({ royal: "a1", attackers: ["a4"] }, { claiming: ["c3"] }),
    });
    expect(alarms({ view, rules }, "black", true)).toEqual([
      "White claims the objective and wins, unless the Infantry on c3 is destroyed now!",
      "Your Commander is under attack by the Bomber on a4!",
    ]);
    const taken = afterAction(view, warAction("b2c3", { victim: "c3" }));
    expect(alarms({ view: taken, rules }, "black", true)).toEqual([]);
  });
});

group("the tiebreak", () => {
  test.each([
    [false, undefined, 80, "A draw in 20 moves, unless a piece is destroyed."],
    [true, undefined, 90, "Material is even: a draw in 10 moves, unless a piece is destroyed."],
    [true, "white", 99, "White wins on material in one move, unless a piece is destroyed."],
    [true, "white", 79, undefined],
  ] as const)("%s, led by %s, after %i quiet plies", (materialTiebreak, leader, quiet, notice) => {
    const board = { view: warView([], { leader, quiet }), rules: warRules({ materialTiebreak }) };
    expect(notices(board, "black")[0]).toBe(notice);
  });

  test("names its leader", () => {
    const view = warView([], { leader: "white", armies: armies({ material: 9 }, { material: 12 }) });
    expect(tiebreakNow(view)).toBe("White would win the tiebreak, with 12 material against 9");
  });

  test("warns of a repetition that loses it", () => {
    const piece = warPiece("ca1", { actions: [warAction("a1a2", { losesTiebreak: true }), warAction("a1b1")] });
    const board = { view: warView([piece]), rules: warRules() };
    expect(warningOf(board, "a1a2")).toContain("loses the tiebreak");
    expect(marksOf({ ...board, piece })).toEqual([
      ["a2", "warning"],
      ["b1", "move"],
    ]);
  });
});
