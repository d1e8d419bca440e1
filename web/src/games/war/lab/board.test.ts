import { describe, expect, test } from "vitest";
import { field, fileOf } from "../../../testing/warFile";
import { paint, resize, sizeOf } from "./board";
import { withPiece } from "./file";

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

describe("ground", () => {
  const lakes = fileOf(`
    . T C | 0 0 1 | w . .
    . . . | 2 3 0 | . . .
    c t . | 4 0 0 | . . w`);
  const flying = (file: typeof field) => withPiece(file, "tank", { letter: "T", value: 2, flies: true });

  test("it is mirrored, and keeps the heights", () => {
    expect(paint(field, "c1", { ground: "water" }, "turned")).toEqual(lakes);
    expect(paint(lakes, "b1", { ground: "mud" }, "facing").terrain.ground).toBe("w m .\n. . .\n. m w\n");
    expect(paint(lakes, "c1", { height: 2 }, "turned").terrain.ground).toBe(lakes.terrain.ground);
  });

  test("a file whose ground is painted away has none", () => {
    expect(paint(lakes, "a3", { ground: "plain" }, "turned")).toEqual(field);
  });

  test("water removes a piece, unless that flies or is royal", () => {
    expect(paint(field, "b1", { ground: "water" }, "turned").setup).toBe(". . C\n. . .\nc . .\n");
    expect(paint(flying(field), "b1", { ground: "water" }, "turned").setup).toBe(field.setup);
    expect(paint(field, "a1", { ground: "water" }, "turned").setup).toBe(field.setup);
  });

  test("mud and objectives go under a piece", () => {
    expect(paint(field, "b1", { ground: "mud" }, "turned").setup).toBe(field.setup);
    expect(paint(field, "b1", { ground: "objective" }, "off")).toEqual(
      fileOf(`
        . T C | 0 0 1 | . . .
        . . . | 2 3 0 | . . .
        c t . | 4 0 0 | . * .`),
    );
  });

  test("a piece dries the water that it is put on, unless it flies", () => {
    expect(paint(lakes, "c1", { piece: "t" }, "off").terrain.ground).toBe("w . .\n. . .\n. . .\n");
    expect(paint(flying(lakes), "c1", { piece: "t" }, "off").terrain.ground).toBe(lakes.terrain.ground);
    expect(paint(lakes, "c1", { piece: "." }, "off")).toEqual(lakes);
  });

  test("a height does not remove a piece that has been left in water", () => {
    const stranded = { ...lakes, setup: ". T C\n. . .\nc . t\n" };
    expect(paint(stranded, "c1", { height: 1 }, "off").setup).toBe(stranded.setup);
  });

  test("it is resized with the board", () => {
    expect(resize(lakes, 4, 3).terrain.ground).toBe("w . . .\n. . . .\n. . . w\n");
    const island = paint(field, "b2", { ground: "objective" }, "off");
    const narrow = resize(island, 2, 3);
    expect(narrow.terrain.ground).toBeUndefined();
    expect(resize(narrow, 3, 3, island)).toEqual(island);
  });
});
