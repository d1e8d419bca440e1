import { create, request } from "./request";
import type * as wire from "./wire";

/** The routes that only "quarrel host" has. */
export const siteApi = {
  visit: () => create<wire.Me>("visit", {}),
  signUp: (body: wire.Credentials) => create<wire.Me>("account/sign-up", body),
  logIn: (body: wire.Credentials) => create<wire.Me>("account/log-in", body),
  recover: (body: wire.Credentials) => create<wire.Me>("account/recover", body),
  changePassword: (body: wire.PasswordCommand) => create<wire.Me>("account/password", body),
  logOut: () => request<object>("POST", "account/log-out"),
  deleteAccount: (body: wire.PasswordCommand) => create<object>("account/delete", body),

  lobby: () => request<wire.SiteChallenge[]>("GET", "lobby"),
  offer: (body: wire.SiteOffer) => create<wire.SiteChallenge>("challenges", body),
  challenge: (id: string) => request<wire.SiteChallenge>("GET", `challenges/${id}`),
  withdraw: (id: string) => request<object>("DELETE", `challenges/${id}`),
  accept: (id: string) => create<wire.SiteChallenge>(`challenges/${id}/accept`, {}),
  players: (table: string) => request<[wire.SitePlayer, wire.SitePlayer]>("GET", `tables/${table}/players`),
  profile: (name: string) => request<wire.SiteProfile>("GET", `players/${name}`),
  leaderboard: (game: string) => request<wire.SitePlayer[]>("GET", `leaderboard/${game}`),

  playtests: () => request<wire.PlaytestEntry[]>("GET", "playtests"),
  publish: (body: wire.SitePublication) => create<wire.PlaytestEntry>("playtests", body),
  playtest: (id: string) => request<wire.Playtest>("GET", `playtests/${id}`),
  unpublish: (id: string) => request<object>("DELETE", `playtests/${id}`),
  answer: (id: string, body: wire.Answer) => request<object>("PUT", `playtests/${id}/answer`, body),
  findings: (id: string) => request<wire.PlaytestFindings>("GET", `playtests/${id}/findings`),
  testGame: (id: string, game: string) => request<wire.Ref>("GET", `playtests/${id}/games/${game}`),
  fileAddress: (id: string, name: string) => `/api/playtests/${id}/files/${name}`,
};
