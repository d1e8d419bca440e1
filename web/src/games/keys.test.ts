import { expect, test } from "vitest";
import { quaxKeys, warKeys } from "../api/ruleKeys";
import { choicesOf, defaultsOf, fieldKeys, keyAt, partsOf, type Table, undoNameOf, withValue } from "./keys";

const pieceKeys = partsOf(warKeys, "pieces.*");
const shell = { lines: "straight", range: [2, 3], kind: "shell" };
const gun = { letter: "A", value: 3, attack: shell, reload: 3 };
const fieldsOf = (piece: Table) => fieldKeys(piece, pieceKeys).map(({ name }) => name);

test("a key is found by its dotted name, with the limits that Go declares", () => {
  expect(keyAt(warKeys, "pieces.*.move.range")).toMatchObject({ type: "range", min: 1, max: 99 });
  expect(choicesOf(keyAt(quaxKeys, "tiles"))[1]).toEqual(["between-stones", "Between own stones"]);
  expect(() => keyAt(warKeys, "terrain.max_heigth")).toThrow("max_heigth");
});

test("a new attack starts from the defaults of its parts", () => {
  expect(defaultsOf(partsOf(pieceKeys, "attack"))).toEqual({ lines: "straight", range: [1, 1], kind: "charge" });
});

test("a key gets a field if it has a label and is no table or grid", () => {
  expect(fieldsOf(gun)).toEqual(expect.arrayContaining(["letter", "value", "flies"]));
  expect(fieldsOf(gun)).not.toContain("lead_bonus");
  expect(fieldsOf(gun)).not.toContain("attack");
  expect(fieldKeys({}, warKeys)).toEqual([]);
});

test("only a piece that fires shells has a field for reloading", () => {
  expect(fieldsOf(gun)).toContain("reload");
  expect(fieldsOf({ ...gun, attack: { ...shell, kind: "missile" } })).not.toContain("reload");
  expect(fieldsOf({ ...gun, attack: undefined })).not.toContain("reload");
});

test("a change removes the keys that no longer apply, and no others", () => {
  expect(withValue(gun, pieceKeys, "value", 5)).toEqual({ ...gun, value: 5 });
  expect(withValue(gun, pieceKeys, "attack", undefined)).toEqual({ letter: "A", value: 3 });
  expect(withValue(gun, pieceKeys, "attack", { ...shell, kind: "charge" }).reload).toBeUndefined();
  expect(gun.reload).toBe(3);
});

test("a rule that is switched on and off again leaves no key behind", () => {
  const flying = withValue(gun, pieceKeys, "flies", true);
  expect(withValue(flying, pieceKeys, "flies", false)).toEqual(gun);
});

test("a rule that is switched off and on again is back in its place", () => {
  const before = { letter: "B", flies: true, interceptable: true };
  const saved = (table: Table) => JSON.parse(JSON.stringify(table));
  const off = saved(withValue(before, pieceKeys, "flies", false));
  expect(JSON.stringify(withValue(off, pieceKeys, "flies", true))).toBe(JSON.stringify(before));
});

test("the digits of a number are undone together, and each flip of a switch alone", () => {
  expect(undoNameOf(keyAt(quaxKeys, "size"))).toBe("size");
  expect(undoNameOf(keyAt(quaxKeys, "pie_rule"))).toBeUndefined();
});
