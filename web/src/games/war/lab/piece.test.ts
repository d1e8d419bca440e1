import { expect, test } from "vitest";
import { withValue } from "../../keys";
import { fieldsOfPiece, type Memory, PIECE_KEYS, type Piece, remembering, withReach, withRecalled } from "./piece";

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

type Change = (piece: Piece) => Piece;

/** Makes changes as the piece's form does. */
function after(start: Piece, ...changes: Change[]): Piece {
  let memory: Memory = {};
  return changes.reduce((piece, change) => {
    memory = remembering(memory, piece);
    return withRecalled(memory, piece, change(piece));
  }, start);
}

function set(name: string, value: unknown): Change {
  return (piece) => withValue(piece, PIECE_KEYS, name, value);
}

function attack(parts: object): Change {
  return (piece) => withReach(piece, "attack", { range: [1, 1], kind: "charge", ...piece.attack, ...parts });
}

test("going back from a leap, a charge or no attack brings back the range and the options", () => {
  expect(after(gun, attack({ lines: "knight" }), attack({ lines: "straight" }))).toEqual(gun);
  expect(after(gun, attack({ kind: "charge" }), attack({ kind: "shell" }))).toEqual(gun);
  expect(after(gun, set("attack", undefined), attack({ lines: "straight" }))).toEqual(gun);
});

test("a radius that passes through 0 keeps its options, but not one that was switched off", () => {
  const guard = { ...gun, intercepts: 1, guards_path: true, reusable: true };
  expect(after(guard, set("reusable", false), set("intercepts", 0), set("intercepts", 2))).toEqual({
    ...gun,
    intercepts: 2,
    guards_path: true,
  });
});
