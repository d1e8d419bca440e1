import { expect, test } from "vitest";
import type { WarPieceView, WarRulesView } from "../../api/wire";
import { warPiece, warRules, warView } from "../../testing/war";
import { withGround } from "./Ground";
import { keyEntries } from "./Key";
import { endings } from "./Manual";

const keyOf = (rules: WarRulesView, ...pieces: WarPieceView[]) =>
  keyEntries({ view: warView(pieces), rules }).map(([meaning]) => meaning);

const added = <T>(items: T[], before: T[]) => items.filter((item) => !before.includes(item));

test.each([
  [warRules({ ground: { a1: "water", b1: "mud" } }), ["Water: only for flyers", "Mud: slow to leave"]],
  [warRules({ ground: { a1: "objective" } }, { I: { claims: true } }), ["Objective: hold it to win"]],
  [warRules({}, { A: { levelRange: 3 } }), ["Range from height"]],
  [warRules({}, { A: { needsSight: true } }), ["Spots the target", "No spotter sees this"]],
  [warRules({}, { D: { guardsPath: true } }), ["Guarded, even in passing"]],
])("the key gains only the entries of option %#", (rules, entries) => {
  expect(added(keyOf(rules), keyOf(warRules()))).toEqual(entries);
});

test("the key leaves out what cannot occur", () => {
  const gentle = warRules({ maxClimb: 4, maxDrop: 4 }, { D: { spare: true } });
  expect(added(keyOf(warRules()), keyOf(gentle))).toEqual(["Would be intercepted", "Too steep to cross"]);
  expect(keyOf(gentle, warPiece("Da1"))).toContain("Would be intercepted");
});

test("the endings follow the rules", () => {
  const plain = endings(warRules({ royal: "Queen", repetitions: 0 })).join(" ");
  expect(plain).toContain("You lose if your Queen is destroyed");
  expect(plain).not.toMatch(/Commander|same position|objective|tiebreak|can attack/);

  const full = endings(warRules({ unarmedLoses: true, materialTiebreak: true }, { I: { claims: true } })).join(" ");
  expect(full).toMatch(/stands on an objective.*no piece left that can attack.*The tiebreak decides after 100 moves/);
  expect(full).not.toContain("It is a draw after");
  expect(full).toContain("▲");
});

test("a tile's own ground overrules the rule set's", () => {
  const tiles = [
    { name: "a1", height: 0 },
    { name: "b1", height: 0, ground: "mud" as const },
    { name: "c1", height: 0, ground: undefined },
  ];
  const drawn = withGround(tiles, warRules({ ground: { a1: "water", b1: "water", c1: "water" } }));
  expect(drawn.map(({ ground }) => ground)).toEqual(["water", "mud", undefined]);
});
