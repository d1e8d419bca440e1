import { guest } from "../app/guest";
import { applyChanges } from "./changes";
import { create, query, request, stream, upload } from "./request";
import type * as wire from "./wire";

export interface Commands {
  moves: wire.MoveCommand;
  undo: wire.PlainCommand;
  "decline-undo": wire.PlainCommand;
  "offer-rematch": wire.PlainCommand;
  "decline-rematch": wire.PlainCommand;
  resign: wire.SeatCommand;
  "offer-draw": wire.SeatCommand;
  "decline-draw": wire.SeatCommand;
  abort: wire.PlainCommand;
  claim: wire.PlainCommand;
  "free-seat": object;
  playback: wire.Playback;
}

export type Filter = Partial<Record<"id" | "game" | "kind" | "result" | "score" | "search", string>>;

/** Sends a command, and returns the game after it. `before` is the game at the revision that the command quotes. */
async function command<Name extends keyof Commands>(
  id: string,
  name: Name,
  body: Commands[Name],
  before: wire.Snapshot | undefined,
) {
  const changes = await request<wire.Changes>("POST", `tables/${id}/${name}?changes=true`, body);
  return applyChanges(before, changes);
}

/** What the user says of records that do not say it themselves. An empty value says nothing. */
export type Assumptions = Record<"game" | "rules" | "size" | "bySeat", string>;

export const api = {
  games: () => request<wire.GameInfo[]>("GET", "games"),
  preview: (ref: wire.Ref, signal?: AbortSignal) =>
    request<wire.Preview>("POST", guest.value ? `tables/${guest.value.code}/diagram` : "preview", ref, signal),
  /** A guest gets those of the game that they were invited to, whatever the rules that are named. */
  lessons: <Lesson>({ game, rules, settings, ruleText }: wire.Ref, signal: AbortSignal) =>
    guest.value
      ? request<Lesson[]>("GET", `tables/${guest.value.code}/lessons`, undefined, signal)
      : request<Lesson[]>("POST", "lessons", { game, rules, settings, ruleText }, signal),

  tables: () => request<wire.Snapshot[]>("GET", "tables"),
  open: (setup: wire.Setup) => create<wire.Snapshot>("tables", setup),
  table: (id: string) => request<wire.Snapshot>("GET", `tables/${id}`),
  frame: (id: string, ply: number) => request<wire.Frame>("GET", `tables/${id}/frames/${ply}`),
  tablePGN: (id: string) => request<wire.PGN>("GET", `tables/${id}/pgn`),
  ratings: (id: string, ply: number, signal: AbortSignal) =>
    request<wire.Ratings>("GET", `tables/${id}/ratings/${ply}`, undefined, signal),
  hint: (id: string, ply: number, signal: AbortSignal) =>
    request<wire.Advice>("GET", `tables/${id}/hints/${ply}`, undefined, signal),
  command,
  listenForGuests: () => request<wire.GuestAddress>("POST", "guests"),
  join: (code: string, body: wire.JoinCommand) => create<wire.SeatToken>(`tables/${code}/join`, body),

  library: (filter: Filter, cursor: string | undefined, signal: AbortSignal) =>
    request<wire.LibraryPage>("GET", `library${query({ ...filter, cursor })}`, undefined, signal),
  countedLibrary: (filter: Filter) => request<wire.LibraryPage>("GET", `library${query({ ...filter, count: "true" })}`),
  standings: () => request<wire.LibraryStanding[]>("GET", "standings"),
  record: (id: string) => request<wire.GameRecord>("GET", `library/${id}`),
  /** A record that is sent again with the same key is not added again. */
  add: (record: wire.GameRecord, key: string) => create<wire.GameRecord>(`library${query({ key })}`, record),
  replace: (record: wire.GameRecord) => request<wire.GameRecord>("PUT", `library/${record.id}`, record),
  remove: (filter: Filter) => request<wire.Deletion>("DELETE", `library${query({ ...filter, all: "true" })}`),
  deleted: (cursor: string | undefined, signal: AbortSignal) =>
    request<wire.DeletedPage>("GET", `deleted${query({ cursor })}`, undefined, signal),
  erase: (body: wire.EraseCommand) => request<object>("POST", "deleted/erase", body),
  restore: (body: wire.RestoreCommand) => request<object>("POST", "restore", body),
  pgn: (record: wire.GameRecord) => request<wire.PGN>("POST", "pgn", record),
  exportAddress: (filter: Filter) => `/api/export${query(filter)}`,
  backupAddress: "/api/backup",
  import: (file: Blob, assumed: Assumptions, onProgress: (share: number) => void) =>
    upload<wire.LibraryReport>(`import${query(assumed)}`, file, onProgress),
  previewImport: (file: Blob, assumed: Assumptions, signal: AbortSignal) =>
    request<wire.ImportPreview>("POST", `import/preview${query(assumed)}`, file, signal),

  ruleSets: () => request<wire.RuleSetList>("GET", "rules"),
  checkRules: (file: Blob, signal?: AbortSignal) => request<wire.CheckedRules>("POST", "rules/check", file, signal),
  forcedWin: (body: wire.RuleTextCommand, signal?: AbortSignal) =>
    request<wire.ForcedWin>("POST", "rules/forced-win", body, signal),
  saveRules: (body: wire.SaveRulesCommand) => request<wire.RuleSet>("POST", "rules", body),
  deleteRules: ({ game, name }: wire.RuleSet) =>
    request<wire.RestoreCommand>("DELETE", `rules${query({ game, name })}`),
  ruleSheet: (body: wire.RuleTextCommand, signal?: AbortSignal) =>
    request<wire.RuleSheet>("POST", "rules/sheet", body, signal),
  searchChoices: (body: wire.RuleTextCommand, signal?: AbortSignal) =>
    request<wire.SearchChoices>("POST", "searches/choices", body, signal),
  startSearch: (body: wire.SearchCommand) => create<wire.StudyEntry>("searches", body),
  studies: () => request<wire.StudyEntry[]>("GET", "studies"),
  startStudy: (body: wire.StudyCommand) => create<wire.StudyEntry>("studies", body),
  study: (id: string) => request<wire.StudyState>("GET", `studies/${id}`),
  commandStudy: (id: string, command: "pause" | "resume") =>
    request<wire.StudyEntry>("POST", `studies/${id}/${command}`),
  extendStudy: (id: string, games: number) => request<wire.StudyEntry>("POST", `studies/${id}/extend`, { games }),
  deleteStudy: (id: string) => request<wire.RestoreCommand>("DELETE", `studies/${id}`),
  studyFileAddress: (id: string, name: string) => `/api/studies/${id}/files/${name}`,

  judge: (ref: wire.Ref, signal: AbortSignal) => request<wire.Judgment>("POST", "judge", ref, signal),
  survey: (ref: wire.Ref, signal: AbortSignal) => request<wire.Survey>("POST", "survey", ref, signal),
  analyze: (ref: wire.Ref, signal: AbortSignal, onResult: (search: wire.SearchResult) => void) =>
    stream("analysis", ref, signal, onResult),
  review: (ref: wire.Ref, signal: AbortSignal, onUpdate: (update: wire.ReviewUpdate) => void) =>
    stream("review", ref, signal, onUpdate),

  countReview: (id: string, signal?: AbortSignal) => request<object>("POST", `library/${id}/review`, undefined, signal),
  course: (game: string, signal: AbortSignal) =>
    request<wire.PracticeLesson[]>("GET", `practice/${game}/course`, undefined, signal),
  nextExercise: (game: string, theme: string | undefined, signal: AbortSignal) =>
    request<wire.PracticeExercise>("GET", `practice/${game}/next${query({ theme })}`, undefined, signal),
  progress: (game: string, signal: AbortSignal) =>
    request<wire.PracticeProgress>("GET", `practice/${game}/progress`, undefined, signal),
  tryMove: (game: string, body: wire.PracticeTry) =>
    request<wire.PracticeAnswer>("POST", `practice/${game}/tries`, body),
  reveal: (game: string, body: wire.PracticeTry) =>
    request<wire.PracticeSolution>("POST", `practice/${game}/solutions`, body),
};
