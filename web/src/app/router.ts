import { signal } from "@preact/signals";
import type { TargetedMouseEvent } from "preact";

export const path = signal(location.pathname);

addEventListener("popstate", () => {
  path.value = location.pathname;
});

export function navigate(to: string) {
  history.pushState(null, "", to);
  path.value = location.pathname;
  scrollTo(0, 0);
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
