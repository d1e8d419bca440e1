import type { GameUI } from "./contract";
import { quax } from "./quax";
import { war } from "./war";

const games: Record<string, GameUI> = { war, quax };

export function gameUI(id: string): GameUI {
  const ui = games[id];
  if (!ui) throw new Error(`The page has no board for ${id}`);
  return ui;
}
