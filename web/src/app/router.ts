import { computed, signal } from "@preact/signals";
import type { TargetedMouseEvent } from "preact";

const here = () => location.pathname + location.search;

export const address = signal("/");
export const path = computed(() => address.value.split("?")[0] ?? "");
export const parameters = computed(() => Object.fromEntries(new URL(address.value, location.origin).searchParams));

function readAddress() {
  address.value = here();
}

/** Keeps the signals above in step with the browser. It is called once, before the page is rendered. */
export function startRouter() {
  readAddress();
  addEventListener("popstate", readAddress);
}

/** What the page keeps with a step of the browser's history. */
interface Step {
  /** The page has added this step itself. */
  pushed?: boolean;
  /** The moves to the position that was on the board. */
  moves?: string[];
  /** The rule file that the screen shows, which need not be saved anywhere. */
  ruleText?: string;
}

const step = (): Step => history.state ?? {};

export const leftInHistory = () => step().moves;

export function leaveInHistory(moves: string[] | undefined) {
  history.replaceState({ ...step(), moves }, "");
}

export const ruleTextInHistory = () => step().ruleText;

export function navigate(to: string, ruleText?: string) {
  if (to !== here()) history.pushState({ pushed: true, ruleText }, "", to);
  readAddress();
  scrollTo(0, 0);
}

/** Changes the address without adding a step to the browser's history. */
export function replaceAddress(to: string) {
  history.replaceState(history.state, "", to);
  readAddress();
}

/** Leaves a screen as Back does. If the page was opened on this screen, it goes to an address instead. */
export function goBack(otherwise: string) {
  if (step().pushed) history.back();
  else replaceAddress(otherwise);
}

/** The current address with some parameters changed. An undefined one is removed. */
export function addressWith(changes: Record<string, string | undefined>): string {
  const { pathname, searchParams } = new URL(address.peek(), location.origin);
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) searchParams.delete(name);
    else searchParams.set(name, value);
  }
  return searchParams.size > 0 ? `${pathname}?${searchParams}` : pathname;
}

/** The attributes of a link that changes the screen without loading the page again. */
export function linkTo(href: string) {
  return {
    href,
    onClick(event: TargetedMouseEvent<HTMLAnchorElement>) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      navigate(href);
    },
  };
}
