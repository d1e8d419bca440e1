import { expect, test } from "vitest";
import { field } from "../../../testing/warFile";
import { type WarFile, withPiece } from "./file";
import { sweeps } from "./sweeps";

const file = withPiece(field, "gun", {
  letter: "G",
  value: 5,
  move: { lines: "any", range: [1, 1] },
  attack: { lines: "straight", range: [2, 3], kind: "shell" },
  reload: 3,
});

const offered = (file: WarFile) =>
  Object.fromEntries(sweeps(file).flatMap((group) => group.sweeps.map(({ key, values }) => [key, values])));

test("an option that the file leaves out can be swept, starting from its default", () => {
  expect(offered(file)).toMatchObject({
    "terrain.cut_corners": "true, false",
    "end.unarmed_loses": "false, true",
    "end.tiebreak": "none, material",
    "pieces.gun.high_ground": "0, 1",
    "pieces.gun.needs_sight": "false, true",
    "pieces.gun.claims": "false, true",
    "pieces.gun.attack.range": "[2,3], [2,4]",
  });
});

test("grids, looks and options for other pieces are not offered", () => {
  const keys = Object.keys(offered(file));
  expect(keys.filter((key) => /ground$|heights|setup|silhouette|title|reusable|any_height/.test(key))).toEqual([
    "pieces.gun.high_ground",
  ]);
});

test("a choice is offered only if no other key would have to change with it", () => {
  expect(offered(file)).toMatchObject({
    "pieces.gun.move.lines": "any, straight, diagonal, knight",
    "pieces.gun.attack.lines": "straight, diagonal, any",
    "pieces.gun.attack": '{lines="straight", range=[2,3], kind="shell"}, {lines="knight", range=[1,1], kind="shell"}',
  });
  expect(offered(file)["pieces.gun.attack.kind"]).toBeUndefined();
});

test("a piece's value is offered once the tiebreak counts it", () => {
  expect(offered(file)["pieces.gun.value"]).toBeUndefined();
  expect(offered({ ...file, end: { ...file.end, tiebreak: "material" } })["pieces.gun.value"]).toBe("5, 6");
});
