import type {
  Failure,
  Frame,
  GameInfo,
  MoveCommand,
  Playback,
  Preview,
  PreviewRequest,
  Ratings,
  SeatCommand,
  Setup,
  Snapshot,
  UndoCommand,
} from "./wire";

/** A request that failed. Status 0 means that the server could not be reached. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

async function request<T>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<T> {
  let response: Response;
  try {
    response = await fetch(`/api/${path}`, { method, signal, body: body && JSON.stringify(body) });
  } catch {
    throw new Refusal("Quarrel cannot be reached. Is it still running?", 0);
  }
  if (response.ok) return response.json();
  const failure: Failure = await response.json().catch(() => ({ error: response.statusText }));
  throw new Refusal(failure.error, response.status);
}

export interface Commands {
  moves: MoveCommand;
  undo: UndoCommand;
  resign: SeatCommand;
  "offer-draw": SeatCommand;
  "decline-draw": SeatCommand;
  playback: Playback;
}

export const api = {
  games: () => request<GameInfo[]>("GET", "games"),
  preview: (board: PreviewRequest) => request<Preview>("POST", "preview", board),
  tables: () => request<Snapshot[]>("GET", "tables"),
  open: (setup: Setup) => request<Snapshot>("POST", "tables", setup),
  table: (id: string) => request<Snapshot>("GET", `tables/${id}`),
  remove: (id: string) => request<object>("DELETE", `tables/${id}`),
  frame: (id: string, ply: number) => request<Frame>("GET", `tables/${id}/frames/${ply}`),
  ratings: (id: string, ply: number, signal: AbortSignal) =>
    request<Ratings>("GET", `tables/${id}/ratings/${ply}`, undefined, signal),
  command: <Name extends keyof Commands>(id: string, name: Name, body: Commands[Name]) =>
    request<Snapshot>("POST", `tables/${id}/${name}`, body),
};
