import { quaxKeys } from "../../api/ruleKeys";
import type { QuaxChange, QuaxRulesView, QuaxView } from "../../api/wire";
import { colorName, type GameUI } from "../contract";
import { sweepsOf } from "../sweeps";
import { Board } from "./Board";
import { cellOf, predict, readMove } from "./cells";
import { editor } from "./editor";
import { Aside, Manual, Prompt, Token } from "./panels";
import { type QuaxFile, RuleEditor } from "./RuleEditor";
import { Sheet } from "./Sheet";
import { geometry, Picture } from "./Tiling";
import { tutorial } from "./tutorial";

const SHOWCASE = "f6 f8 g8 g7 f7 e8 f7g8 g9 h9 h8 g8h9 e4 f4 f5 g5 f3 g4 g3 h3 e5 f6g5 d8 h10 c7 h2 d8c7 g4h3 i8 d6 c6";

export const quax: GameUI<QuaxView, QuaxRulesView, QuaxFile, QuaxChange> = {
  tagline: "One rule to learn, and no draws. Build a chain from edge to edge before your opponent cuts across it.",
  designer: "Bill Taylor",
  showcase: { game: "quax", moves: SHOWCASE.split(" ") },
  facesPlayer: false,
  predict,
  readMove,
  legalMoves: (view) => Object.values(view.moves),
  cellsOf: (move) => (cellOf(move) ? [cellOf(move)] : []),
  geometry,
  describe: ({ view }, cell) => (view.taken[cell] ? `${colorName(view.taken[cell])}'s stone` : "empty"),
  soundOf: () => "move",
  editor,
  survey: {
    title: "Links",
    legend: "Solid links are safe, and dotted ones need a move. Where there are dots, every other move loses.",
  },
  tutorial,
  RuleEditor,
  sweeps: (file) => [{ title: "Rules", sweeps: sweepsOf("", file, quaxKeys) }],
  replay: (view, { cell, color, chain }) =>
    cell ? { ...view, taken: { ...view.taken, [cell]: color }, last: cell, chain } : view,
  Picture,
  Board,
  Aside,
  Prompt,
  Token,
  Manual,
  Sheet,
};
