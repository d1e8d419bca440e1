import { describe, expect, test } from "vitest";
import { field } from "../../../testing/warFile";
import { freeLetters, hasPiece, isTitleTaken, newPiece, pieceName, withPiece } from "./file";
import { withTitle } from "./piece";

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

  test("a new piece gets a further silhouette that is a word of its name", () => {
    const silhouettes = ["Patrol Boat", "Boat", "Heavy Tank"].map((name) => newPiece(field, name)?.silhouette);
    expect(silhouettes).toEqual(["boat", undefined, undefined]);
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
