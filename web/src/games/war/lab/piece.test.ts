import { expect, test } from "vitest";
import { fieldsOfPiece, type Piece, withReach } from "./piece";

const gun: Piece = {
  letter: "A",
  value: 5,
  move: { lines: "any", range: [1, 2] },
  attack: { lines: "straight", range: [2, 3], kind: "shell" },
  high_ground: 1,
  needs_sight: true,
};
const fieldsOf = (piece: Piece) => fieldsOfPiece(piece).map(({ name }) => name);

test("a knight's move gets its one leap, and leaves the attack alone", () => {
  const leaper = withReach(gun, "move", { ...gun.move, lines: "knight" });
  expect(leaper).toEqual({ ...gun, move: { lines: "knight", range: [1, 1] } });
  expect(fieldsOf(leaper)).toContain("high_ground");
});

test("a knight's shot gains no range from high ground, and still needs its spotter", () => {
  const leaper = withReach(gun, "attack", { ...gun.attack, lines: "knight" });
  expect(leaper).toEqual({ ...gun, attack: { lines: "knight", range: [1, 1], kind: "shell" }, high_ground: undefined });
  expect(fieldsOf(leaper)).not.toContain("high_ground");
});

test("a gun that charges loses the options of shots, and is offered that of charges", () => {
  const charger = withReach(gun, "attack", { ...gun.attack, kind: "charge" });
  expect([charger.high_ground, charger.needs_sight]).toEqual([undefined, undefined]);
  expect(fieldsOf(charger)).toContain("attacks_any_height");
  expect(fieldsOf(gun)).not.toContain("attacks_any_height");
});

test("only an interceptor is offered an interceptor's options", () => {
  expect(fieldsOf({ ...gun, intercepts: 2 })).toEqual(expect.arrayContaining(["guards_path", "reusable"]));
  expect(fieldsOf(gun)).not.toContain("reusable");
});
