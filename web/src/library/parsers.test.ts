import { type ParseTree, parse, parseGames, split } from "@mliebelt/pgn-parser";
import { parsePgn } from "chessops/pgn";
import { describe, expect, it } from "vitest";
// Go's tests check that these are exactly what Quarrel writes today.
import awkward from "../../../internal/game/pgn/testdata/awkward.pgn?raw";
import sample from "../../../internal/game/pgn/testdata/format2.pgn?raw";

const files = [
  { name: "the sample", text: sample, results: ["0-1", "*", "*"] },
  { name: "awkward text", text: awkward, results: ["0-1", "1-0", "0-1", "1-0", "0-1", "1-0", "0-1"] },
];

const tagsByChessops = (text: string) => parsePgn(text).map(({ headers }) => Object.fromEntries(headers));

// This parser's grammar of moves is that of chess, so it can only split other games and read their tags.
const tagsByPgnParser = (text: string) =>
  split(text).map(({ tags }) => (parse(tags, { startRule: "tags" }) as ParseTree).tags ?? {});

describe.each([tagsByChessops, tagsByPgnParser])("%o", (tagsBy) => {
  it.each(files)("finds each game of $name, with all of its tags", ({ text, results }) => {
    const games = tagsBy(text);
    expect(games).toMatchObject(results.map((Result) => ({ Result, QuarrelFormat: "2", SetUp: "1" })));
    const written = [...text.matchAll(/^\[(\w+) /gm)].map(([, name]) => name);
    expect(games.flatMap(Object.keys).filter((name) => name !== "messages")).toHaveLength(written.length);
  });

  it("reads a name with quotes and backslashes", () => {
    expect(tagsBy(awkward)[0]).toMatchObject({ Black: 'Ann "the Wall" \\ Lee\\' });
  });
});

it("is read in full by both, where the moves are also those of chess", () => {
  const records = split(awkward).filter(({ tags }) => tags.includes('[Variant "Quax"]'));
  const text = records.map(({ all }) => all).join("\n\n");
  const mainLines = Array(3).fill(["e4", "e5", "d4"]);
  expect(parseGames(text).map(({ moves }) => moves.map(({ notation }) => notation.notation))).toEqual(mainLines);
  expect(parsePgn(text).map(({ moves }) => [...moves.mainline()].map(({ san }) => san))).toEqual(mainLines);
});
