import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError } from "./request";
import { untilAnswered } from "./retry";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const away = new ApiError("away", "unreachable");

test("a request is repeated until the server is back", async () => {
  const send = vi.fn().mockRejectedValueOnce(away).mockRejectedValueOnce(away).mockResolvedValue("answer");
  const onAway = vi.fn();
  const answer = untilAnswered(send, () => true, onAway);
  await vi.runAllTimersAsync();
  expect(await answer).toBe("answer");
  expect(onAway).toHaveBeenCalledTimes(2);
});

test("a refusal is not repeated", async () => {
  const send = vi.fn().mockRejectedValue(new ApiError("no", "invalid"));
  await expect(untilAnswered(send, () => true, vi.fn())).rejects.toThrow("no");
  expect(send).toHaveBeenCalledTimes(1);
});

test("a request that is no longer wanted is not sent again", async () => {
  const send = vi.fn().mockRejectedValue(away);
  let wanted = true;
  const outcome = untilAnswered(
    send,
    () => wanted,
    () => {
      wanted = false;
    },
  ).catch((error) => error);
  await vi.runAllTimersAsync();
  expect(await outcome).toBe(away);
  expect(send).toHaveBeenCalledTimes(1);
});
