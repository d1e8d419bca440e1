import { computed, signal } from "@preact/signals";
import type { Me, SiteInbox } from "../api/wire";

/** Whether "quarrel host" serves the page, which marks it so. */
export const onSite = globalThis.document?.documentElement.hasAttribute("data-site") ?? false;

/** On a site, the visitor's account, once it is known. */
export const me = signal<Me | undefined>(undefined);

export const isMember = computed(() => me.value !== undefined && me.value.role !== "guest");
export const mayStudy = computed(() => !onSite || me.value?.role === "designer" || me.value?.role === "admin");
export const mayBackUp = computed(() => !onSite || me.value?.role === "admin");

export const inbox = signal<SiteInbox>({ games: [], challenges: [] });

/** The number of correspondence games in which it is the visitor's turn. */
export const turns = computed(() => inbox.value.games.filter(({ yourTurn }) => yourTurn).length);

/** The number of challenges that wait for the visitor's answer. */
export const challengers = computed(() => inbox.value.challenges.filter(({ own }) => !own).length);
