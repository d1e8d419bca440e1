import { expect, test } from "vitest";
import { warKeys } from "../../api/ruleKeys";
import { choicesOf, keyAt } from "../keys";
import { SILHOUETTES } from "./silhouettes";

test("the silhouettes that are drawn are those that a rule file can name", () => {
  const words = choicesOf(keyAt(warKeys, "pieces.*.silhouette")).map(([word]) => word);
  expect(["usual", "shield", ...Object.keys(SILHOUETTES)].toSorted()).toEqual(words.toSorted());
});
