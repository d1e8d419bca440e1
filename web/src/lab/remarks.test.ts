import { expect, test } from "vitest";
import { faultText, isAbout, warningsOf } from "./remarks";

const fault = { key: "pieces.air_defense.move.range", text: "starts at 0" };

test("a remark is about its own key and the tables around it", () => {
  expect(isAbout(fault, ["setup", "pieces.air_defense"])).toBe(true);
  expect(isAbout(fault, [fault.key])).toBe(true);
  expect(isAbout(fault, ["pieces.air"])).toBe(false);
});

test("a fault names its key, and its table only where several share a place", () => {
  expect(faultText(fault, ["pieces.air_defense"])).toBe("Range: Starts at 0");
  expect(faultText(fault, ["pieces.air_defense", "pieces.tank"])).toBe("Air defense: Range: Starts at 0");
  expect(faultText({ key: "end.repetitions", text: "too few" }, ["end.repetitions", "end.quiet_plies"])).toBe(
    "Repetitions: Too few",
  );
  expect(faultText({ key: "setup", text: "no royal piece" }, ["setup"])).toBe("No royal piece");
});

test("a fault names a piece by its title, even if its key has a dot", () => {
  const dotted = { key: "pieces.Mk. II.value", text: "too high" };
  expect(faultText(dotted, ["pieces.tank", "pieces.Mk. II"])).toBe("Mk. II: Value: Too high");
  expect(faultText(fault, ["pieces.air_defense"], ["Flak"])).toBe("Flak: Range: Starts at 0");
});

test("a piece that is not on the board gets a warning only once it is changed", () => {
  const unused = [
    { key: "pieces.tank", text: "no Tank" },
    { key: "pieces.sniper", text: "no Sniper" },
  ];
  const baseline = { game: "war", name: "A", text: "pieces.tank.value = 2\npieces.sniper.flies = true" };
  const warned = (text: string) => warningsOf({ unused }, text, baseline).map(({ text }) => text);
  expect(warned(baseline.text)).toEqual([]);
  expect(warned(baseline.text.replace("2", "3"))).toEqual(["no Tank"]);
  expect(warned("pieces.tank.value = 2")).toEqual(["no Sniper"]);
});
