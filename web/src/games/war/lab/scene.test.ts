import { describe, expect, test } from "vitest";
import type { WarRulesView, WarView } from "../../../api/wire";
import { fileOf } from "../../../testing/warFile";
import { UNJUDGED } from "../model";
import { paint } from "./board";
import { type WarFile, withPiece } from "./file";
import { sceneOfFile } from "./scene";

describe("drawing a file that the server has not checked", () => {
  const small = fileOf(`
    . C | 0 0
    t . | 2 0`);
  const tiles = [
    { name: "a1", height: 2, cliffs: ["b1", "a2"] },
    { name: "b1", height: 0 },
    { name: "a2", height: 0 },
    { name: "b2", height: 0 },
  ];
  const view: WarView = { files: 2, ranks: 2, tiles, pieces: [], armies: UNJUDGED, quiet: 0 };
  const rules: WarRulesView = {
    kinds: [{ name: "tank", title: "Tank", letter: "X", value: 9, facts: ["Never moves."] }],
    maxHeight: 4,
    maxClimb: 1,
    maxDrop: 1,
    cutCorners: true,
    royal: "Commander",
    bareCommanderLoses: false,
    unarmedLoses: false,
    materialTiebreak: false,
    quietPlies: 100,
    repetitions: 3,
  };
  const draw = (file: WarFile) => sceneOfFile(file, { view, rules });

  test("the pieces are the file's", () => {
    expect(draw(small).view.pieces).toEqual([
      { tile: "a1", letter: "T", color: "black" },
      { tile: "b2", letter: "C", color: "white" },
    ]);
  });

  test("a known kind keeps its card, with the file's letter and value", () => {
    expect(draw(small).rules.kinds).toEqual([
      { name: "commander", title: "Commander", letter: "C", value: 100, facts: [] },
      { name: "tank", title: "Tank", letter: "T", value: 2, facts: ["Never moves."] },
    ]);
  });

  test("the server's cliffs are shown only while the heights are the same", () => {
    expect(draw(small).view.tiles[0]).toEqual(tiles[0]);
    expect(draw(paint(small, "b1", { height: 1 }, "off")).view.tiles[0]).toEqual({ name: "a1", height: 2 });
    expect(draw(fileOf("t . | 2 0")).view.tiles).toHaveLength(2);
  });

  test("the ground and the silhouettes are the file's", () => {
    const jeep = withPiece(small, "tank", { letter: "T", value: 2, silhouette: "jeep" });
    const drawn = sceneOfFile(paint(jeep, "b1", { ground: "mud" }, "off"), {
      view,
      rules: { ...rules, ground: { a2: "water" } },
    });
    expect(drawn.rules.ground).toEqual({ b1: "mud" });
    expect(drawn.rules.kinds[1]?.silhouette).toBe("jeep");
  });

  test.each([
    [3, 3],
    [1, 2],
    [2.6, 3],
    [1_000_000, 9],
  ])("a greatest height of %s is drawn as %s", (typed, drawn) => {
    expect(draw({ ...small, terrain: { ...small.terrain, max_height: typed } }).rules.maxHeight).toBe(drawn);
  });
});
