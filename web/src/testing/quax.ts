import type { Color, Frame, Preview, QuaxView, RulesInfo, Snapshot, Step } from "../api/wire";
import { other } from "../games/contract";

// What the server says of a game of Quax on a board of three by three, without tiles or wins.

export const CELLS = ["a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2", "c3"];

const rules: RulesInfo = { game: "quax", title: "Quax", name: "Standard", goals: ["", ""], canDraw: false, view: {} };

function stepsOf(moves: string[]): Step[] {
  let turn: Color = "black";
  return moves.map((move) => {
    const color = turn;
    if (move !== "swap") turn = other(turn);
    return { move, color, text: move };
  });
}

export function frameAfter(moves: string[]): Frame {
  const stones = stepsOf(moves).filter(({ move }) => move !== "swap");
  const empty = CELLS.filter((cell) => !moves.includes(cell));
  const view: QuaxView = {
    size: 3,
    taken: Object.fromEntries(stones.map(({ move, color }) => [move, color])),
    moves: Object.fromEntries(empty.map((cell) => [cell, cell])),
    canSwap: moves.length === 1,
  };
  return {
    ply: moves.length,
    position: `after ${moves.join(" ")}`,
    turn: stones.length % 2 === 0 ? "black" : "white",
    colors: moves.includes("swap") ? ["white", "black"] : ["black", "white"],
    view,
  };
}

export function previewAfter(moves: string[]): Preview {
  return { rules, frame: frameAfter(moves), last: stepsOf(moves).at(-1), outcome: { result: "none" } };
}

/** A game as the first seat sees it. Its version and its revision count the moves. */
export function tableAfter(line: string, overrides: Partial<Snapshot> = {}): Snapshot {
  const moves = line.split(" ").filter(Boolean);
  return {
    id: "game",
    version: moves.length,
    revision: moves.length,
    setup: { game: "quax", bots: ["", ""] },
    rules,
    players: [{ name: "Ann" }, { name: "Bob" }],
    steps: stepsOf(moves),
    frame: frameAfter(moves),
    outcome: { result: "none" },
    canUndo: moves.length > 0,
    thinking: false,
    paused: false,
    paceMs: 0,
    seats: [0],
    ...overrides,
  };
}
