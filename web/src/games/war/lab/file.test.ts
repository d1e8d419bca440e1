import { describe, expect, test } from "vitest";
import type { WarRulesView, WarView } from "../../../api/wire";
import { UNJUDGED } from "../model";
import {
  freeLetters,
  hasPiece,
  isTitleTaken,
  newPiece,
  paint,
  pieceName,
  resize,
  sceneOfFile,
  sizeOf,
  type WarFile,
  withPiece,
  withTitle,
} from "./file";

/** Makes a rule file from a diagram, which has the pieces on the left and the heights on the right. */
function fileOf(diagram: string): WarFile {
  const rows = diagram.trim().split("\n");
  const grid = (side: number) => rows.map((row) => `${row.split("|")[side]?.trim()}\n`).join("");
  return {
    game: "war",
    name: "Test",
    setup: grid(0),
    terrain: { max_height: 4, max_climb: 1, max_drop: 1, heights: grid(1) },
    end: { bare_commander_loses: false, quiet_plies: 100, repetitions: 3 },
    pieces: { commander: { letter: "C", value: 100, royal: true }, tank: { letter: "T", value: 2 } },
  };
}

const field = fileOf(`
  . T C | 0 0 1
  . . . | 2 3 0
  c t . | 4 0 0`);

describe("painting", () => {
  test("a piece is mirrored across the center, in the other color", () => {
    expect(paint(field, "c1", { piece: "t" }, "turned")).toEqual(
      fileOf(`
        T T C | 0 0 1
        . . . | 2 3 0
        c t t | 4 0 0`),
    );
  });

  test("a height is mirrored on the same file, and leaves the pieces there", () => {
    expect(paint(field, "a1", { height: 1 }, "facing")).toEqual(
      fileOf(`
        . T C | 1 0 1
        . . . | 2 3 0
        c t . | 1 0 0`),
    );
  });

  test("without a mirror only one tile changes, and 0 is a height like any other", () => {
    expect(paint(field, "a1", { height: 0 }, "off").terrain.heights).toBe("0 0 1\n2 3 0\n0 0 0\n");
    expect(paint(field, "b1", { piece: "." }, "off").setup).toBe(". T C\n. . .\nc . .\n");
  });

  test("the center gets the color that was chosen", () => {
    expect(paint(field, "b2", { piece: "t" }, "turned").setup).toBe(". T C\n. t .\nc t .\n");
  });

  test("a royal piece moves, and the other side's moves only if it is mirrored", () => {
    expect(paint(field, "a2", { piece: "c" }, "turned").setup).toBe(". T .\nc . C\n. t .\n");
    expect(paint(field, "a2", { piece: "c" }, "off").setup).toBe(". T C\nc . .\n. t .\n");
  });
});

describe("resizing", () => {
  const grown = fileOf(`
    . . T . C | 0 0 0 0 1
    . . . . . | 0 0 0 0 0
    . . . . . | 2 0 3 0 0
    . . . . . | 0 0 0 0 0
    c . t . . | 4 0 0 0 0`);

  test("the edges and the middle are kept, and new lines are empty and low", () => {
    expect(resize(field, 5, 5)).toEqual(grown);
  });

  test("shrinking takes out the lines around the middle", () => {
    expect(resize(paint(grown, "b2", { height: 4 }, "turned"), 3, 3)).toEqual(field);
  });

  test("a board of even size has no middle line", () => {
    const wide = resize(field, 4, 3);
    expect(sizeOf(wide)).toEqual({ files: 4, ranks: 3 });
    expect(wide.setup).toBe(". . . C\n. . . .\nc . . .\n");
    const even = paint(wide, "b1", { piece: "t" }, "turned");
    expect(resize(even, 5, 3).setup).toBe(". . . T C\n. . . . .\nc t . . .\n");
  });
});

describe("kinds of piece", () => {
  test("a new letter is taken up by both armies, and the kinds keep their order", () => {
    const changed = withPiece(field, "commander", { letter: "K", value: 100 });
    expect(changed.setup).toBe(". T K\n. . .\nk t .\n");
    expect(Object.keys(changed.pieces)).toEqual(["commander", "tank"]);
    expect(freeLetters(changed).join("")).toBe("ABCDEFGHIJLMNOPQRSUVWXYZ");
  });

  test("a removed kind leaves the board", () => {
    const changed = withPiece(field, "tank", undefined);
    expect(changed.setup).toBe(". . C\n. . .\nc . .\n");
    expect(Object.keys(changed.pieces)).toEqual(["commander"]);
  });

  test("a new piece gets the first free letter of its name, or else of the alphabet", () => {
    expect(newPiece(field, "truck")?.letter).toBe("R");
    expect(newPiece(field, "tc")?.letter).toBe("A");
  });

  test("any name gets a free key that a rule file allows, and that is no number", () => {
    expect(pieceName(field, "  Long  Tom ")).toBe("long_tom");
    expect(pieceName(field, "Mk. II")).toBe("mk_ii");
    expect(pieceName(field, "88")).toBe("piece_88");
    expect(pieceName(field, "Tank!")).toBe("tank_2");
  });

  test("a piece has a title only if its key does not give it", () => {
    const piece = { letter: "L", value: 1 };
    expect(withTitle("long_tom", piece, "Long Tom").title).toBeUndefined();
    expect(withTitle("mk_ii", piece, "Mk. II").title).toBe("Mk. II");
    const renamed = withPiece(field, "tank", withTitle("tank", piece, "Panzer"));
    expect([isTitleTaken(renamed, "panzer"), isTitleTaken(renamed, "Tank")]).toEqual([true, false]);
  });

  test("there is no new piece once every letter is used", () => {
    const full = freeLetters(field).reduce((file, letter) => withPiece(file, letter, { letter, value: 1 }), field);
    expect(newPiece(full, "jeep")).toBeUndefined();
  });

  test("a name that every JavaScript object has is free too", () => {
    expect(hasPiece(field, "constructor")).toBe(false);
    const changed = withPiece(field, "constructor", { letter: "X", value: 1 });
    expect(hasPiece(changed, "constructor")).toBe(true);
    expect(changed.setup).toBe(field.setup);
  });
});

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

  test("the server's cliffs are shown only while the ground is the same", () => {
    expect(draw(small).view.tiles[0]).toEqual(tiles[0]);
    expect(draw(paint(small, "b1", { height: 1 }, "off")).view.tiles[0]).toEqual({ name: "a1", height: 2 });
    expect(draw(fileOf("t . | 2 0")).view.tiles).toHaveLength(2);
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
