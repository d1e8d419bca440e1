import type { WarFile } from "../games/war/lab/file";

/** Makes a rule file from a diagram, whose columns are the pieces, the heights and, if there is any, the ground. */
export function fileOf(diagram: string): WarFile {
  const rows = diagram.trim().split("\n");
  const grid = (side: number) => rows.map((row) => `${row.split("|")[side]?.trim()}\n`).join("");
  const ground = rows[0]?.split("|").length === 3 ? grid(2) : undefined;
  return {
    game: "war",
    name: "Test",
    setup: grid(0),
    terrain: { max_height: 4, max_climb: 1, max_drop: 1, heights: grid(1), ground },
    end: { bare_commander_loses: false, quiet_plies: 100, repetitions: 3 },
    pieces: { commander: { letter: "C", value: 100, royal: true }, tank: { letter: "T", value: 2 } },
  };
}

export const field = fileOf(`
  . T C | 0 0 1
  . . . | 2 3 0
  c t . | 4 0 0`);
