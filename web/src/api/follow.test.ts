import { expect, test, vi } from "vitest";
import { tableAfter } from "../testing/quax";
import { follow } from "./follow";
import { listen } from "./socket";
import type { Snapshot } from "./wire";

vi.mock("./socket");

const everything = ({ steps, ...set }: Snapshot) => ({ set, unset: [], keptSteps: 0, steps });

test("a followed game starts afresh with each connection", () => {
  const onTable = vi.fn();
  follow("game", onTable, () => {});
  const [path, send, close] = vi.mocked(listen).mock.lastCall ?? expect.unreachable();
  expect(path).toBe("tables/game/socket?changes=true");

  send(everything(tableAfter("a1")));
  send({ set: { drawOffer: 0 }, unset: [], keptSteps: 1, steps: [] });
  close();
  send(everything(tableAfter("b2")));
  expect(onTable.mock.calls).toEqual([
    [tableAfter("a1"), true],
    [tableAfter("a1", { drawOffer: 0 }), false],
    [tableAfter("b2"), true],
  ]);
});
