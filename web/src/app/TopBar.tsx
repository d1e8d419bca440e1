import { FlaskConical, LibraryBig, SunMoon, User, Users, Volume2, VolumeX } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Button, IconButton, LinkButton } from "../ui/Button";
import { sentence } from "../ui/words";
import { guest } from "./guest";
import { linkTo } from "./router";
import { muted, toggleTheme } from "./settings";
import { challengers, isMember, me, turns } from "./site";

interface Props {
  title?: string;
  /** The title of the browser's tab, where it should say more. */
  tab?: string;
  children?: ComponentChildren;
}

export function TopBar({ title, tab = title, children }: Props) {
  const waiting = turns.value + challengers.value;
  const news = waiting === 0 ? [] : [`(${waiting}) ${turns.value > 0 ? "Your turn" : "Challenge"}`];
  // A game's own title may say the same.
  const tabTitle = [...news, tab ?? "Quarrel"].join(" · ").replace("Your turn · Your turn", "Your turn");
  useEffect(() => {
    document.title = tabTitle;
  }, [tabTitle]);
  const toggleSound = () => {
    muted.value = !muted.value;
  };
  return (
    <header class="top-bar">
      <a class="brand" {...(guest.value ? {} : linkTo("/"))}>
        <img src="/assets/icon.svg" alt="" width="26" height="26" />
        Quarrel
      </a>
      {title && <h1>{title}</h1>}
      <nav aria-label="Page">
        {children}
        {me.value && (
          <span class={waiting > 0 ? "counted" : undefined} data-count={waiting}>
            <LinkButton look="quiet" icon={Users} to="/lobby">
              Lobby
            </LinkButton>
          </span>
        )}
        {!guest.value && !children && (
          <LinkButton look="quiet" icon={FlaskConical} to="/lab">
            Lab
          </LinkButton>
        )}
        {!guest.value && (
          <LinkButton look="quiet" icon={LibraryBig} to="/library">
            Library
          </LinkButton>
        )}
        {me.value && !children && (
          <LinkButton look="quiet" icon={User} to="/account">
            {isMember.value ? me.value.name : "Log in"}
          </LinkButton>
        )}
        <IconButton
          icon={muted.value ? VolumeX : Volume2}
          label={muted.value ? "Turn sound on" : "Mute"}
          onClick={toggleSound}
        />
        <IconButton icon={SunMoon} label="Switch between light and dark" onClick={toggleTheme} />
      </nav>
    </header>
  );
}

interface DeadEndProps {
  title: string;
  error?: string;
  retry?(): void;
  /** The way on, in place of the link to the welcome screen. */
  children?: ComponentChildren;
}

/** Stands in for a screen that cannot be shown. It takes what `useLoad` returns. */
export function DeadEnd({ title, error = "", retry, children }: DeadEndProps) {
  const home = !guest.value && (
    <a class="button primary" href="/">
      Back to the games
    </a>
  );
  return (
    <>
      <TopBar />
      <main class="dead-end">
        <h1>{title}</h1>
        <p>{sentence(error)}</p>
        {retry && <Button onClick={retry}>Try again</Button>}
        {children ?? home}
      </main>
    </>
  );
}
