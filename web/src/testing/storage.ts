import { vi } from "vitest";

/** A browser's storage. As in the real one, its items are its own properties. */
class FakeStorage {
  [key: string]: unknown;

  getItem(key: string) {
    return this[key] ?? null;
  }

  setItem(key: string, value: string) {
    this[key] = value;
  }

  removeItem(key: string) {
    delete this[key];
  }
}

/** Goes to a new tab of the same browser, and returns the way back to it. */
export function newTab(): () => void {
  const storage = new FakeStorage();
  const goToTab = () => {
    vi.stubGlobal("sessionStorage", storage);
  };
  goToTab();
  return goToTab;
}

export function newBrowser() {
  vi.stubGlobal("localStorage", new FakeStorage());
  newTab();
}
