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

export function navigate(to: string) {
  if (to !== here()) history.pushState(null, "", to);
  readAddress();
  scrollTo(0, 0);
}

/** Changes the address without adding a step to the browser's history. */
export function replaceAddress(to: string) {
  history.replaceState(null, "", to);
  readAddress();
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
