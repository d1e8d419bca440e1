import { SunMoon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { IconButton } from "../ui/Button";
import { linkTo } from "./router";
import { toggleTheme } from "./settings";

export function TopBar({ title, children }: { title?: string; children?: ComponentChildren }) {
  return (
    <header class="top-bar">
      <a class="brand" {...linkTo("/")}>
        <img src="/assets/icon.svg" alt="" width="26" height="26" />
        Quarrel
      </a>
      {title && <h1>{title}</h1>}
      <nav aria-label="Page">
        {children}
        <IconButton icon={SunMoon} label="Switch between light and dark" onClick={toggleTheme} />
      </nav>
    </header>
  );
}

export function DeadEnd({ title, text }: { title: string; text: string }) {
  return (
    <>
      <TopBar />
      <main class="dead-end">
        <h1>{title}</h1>
        <p>{text}</p>
        <a class="button primary" href="/">
          Back to the games
        </a>
      </main>
    </>
  );
}
