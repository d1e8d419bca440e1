import { expect, test } from "vitest";
import { faultText, isAbout } from "./remarks";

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
