import { siteApi } from "../api/site";
import { listen } from "../api/socket";
import type { SiteInbox } from "../api/wire";
import { navigate, path, replaceAddress } from "../app/router";
import { forget, namesStored, store, stored } from "../app/settings";
import { inbox, me } from "../app/site";
import { sound } from "../board/sounds";
import { toast } from "../ui/toast";

/** Finds out who the visitor is. A newcomer becomes a guest. */
export async function arrive() {
  // Tabs that open together take turns, or else each would become another guest.
  me.value = await (navigator.locks?.request("visit", siteApi.visit) ?? siteApi.visit());
}

/** Follows the visitor's games and challenges, and their other tabs, until the returned function is called. */
export function stayInTouch(): () => void {
  const known = lastChange().atMs;
  function followOtherTab() {
    const { atMs, left } = lastChange();
    if (atMs !== known) loadAnew(left);
  }
  addEventListener("storage", followOtherTab);
  let first = true;
  function onInbox(now: SiteInbox) {
    if (!first) announce(inbox.peek(), now);
    first = false;
    inbox.value = now;
  }
  const stop = listen("inbox/socket", onInbox, () => {});
  return () => {
    removeEventListener("storage", followOtherTab);
    stop();
  };
}

const newIn = <T extends { id: string }>(now: T[], before: T[]) =>
  now.filter(({ id }) => !before.some((known) => known.id === id));

function announce(before: SiteInbox, now: SiteInbox) {
  const challenge = newIn(now.challenges, before.challenges).find(({ own }) => !own);
  const [started] = newIn(now.games, before.games);
  if (!challenge && !started) return;
  sound("notice");
  if (started?.live) goToGame(started.id);
  else if (started) toast(`Your game with ${started.opponent} has begun.`);
  else toast(`${challenge?.from.name} challenges you. See the lobby.`);
}

/** Opens a game. Back then passes over the challenge that led to it. */
export function goToGame(id: string) {
  (path.peek().startsWith("/challenge/") ? replaceAddress : navigate)(`/game/${id}`);
}

const lastChange = () => stored("account", { atMs: 0, left: false });

/** After a logout, the screen may be one that a new guest cannot see. */
const loadAnew = (left: boolean) => (left ? location.assign("/account") : location.reload());

/** Loads the page anew, in every tab, since all that it shows belongs to the account. */
export function startAnew(left = false) {
  // The next person at this browser must not find them.
  if (left) for (const name of [...namesStored("unsaved."), "plans"]) forget(name);
  store("account", { atMs: Date.now(), left });
  loadAnew(left);
}
