import { beforeEach, expect, test, vi } from "vitest";
import { newBrowser, newTab } from "../testing/storage";
import { shownToast } from "../ui/toast";
import { chooseDraft, DraftSlot, draftsIn } from "./drafts";

beforeEach(newBrowser);

const label = { title: "Ridge", address: "/lab/war" };
const kept = () => draftsIn("rules").map(({ work }) => work);

function open(subject = "rules.ridge") {
  const slot = new DraftSlot<string>(subject);
  return { slot, work: slot.resume() };
}

test("a draft outlasts its tab, and belongs to its subject alone", () => {
  const { slot } = open();
  slot.write("one", label);
  slot.write("two", label);
  newTab();
  expect(open().work).toBe("two");
  expect(open("rules.ridge 2").work).toBeUndefined();
  expect(kept()).toEqual(["two"]);
  expect(draftsIn("analysis")).toEqual([]);
});

test("two tabs that change one draft each keep their own", () => {
  const toFirst = newTab();
  const first = open().slot;
  first.write("shared", label);
  const toSecond = newTab();
  const second = open().slot;
  toFirst();
  first.write("first's", label);
  toSecond();
  second.write("second's", label);

  expect(kept().sort()).toEqual(["first's", "second's"]);
  expect(open().work).toBe("second's");
  toFirst();
  expect(open().work).toBe("first's");
});

test("saving or discarding in one tab leaves what another has changed since", () => {
  const first = open().slot;
  first.write("shared", label);
  const second = open().slot;
  first.write("newer", label);
  second.clear();
  expect(kept()).toEqual(["newer"]);
  first.clear();
  expect(kept()).toEqual([]);
});

test("any draft of a subject can be chosen", () => {
  const [first, second] = [open().slot, open().slot];
  first.write("one", label);
  second.write("two", label);
  for (const draft of draftsIn("rules")) {
    chooseDraft(draft);
    expect(open().work).toBe(draft.work);
  }
  expect(kept()).toHaveLength(2);
});

test("a full storage is reported, and keeps the last draft that fitted", () => {
  const { slot } = open();
  slot.write("small", label);
  vi.spyOn(Object.getPrototypeOf(localStorage), "setItem").mockImplementationOnce(() => {
    throw new Error("quota");
  });
  slot.write("large", label);
  expect(shownToast.value?.text).toContain("no room for unsaved work");
  expect(kept()).toEqual(["small"]);
});
