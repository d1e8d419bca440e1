import type { WarActionView, WarRulesView, WarView } from "../../api/wire";
import type { GameUI } from "../contract";
import { namesIn } from "../grid";
import { Board } from "./Board";
import { editor } from "./editor";
import { geometry, Picture } from "./Field";
import type { WarFile } from "./lab/file";
import { RuleEditor } from "./lab/RuleEditor";
import { sweeps } from "./lab/sweeps";
import { Manual } from "./Manual";
import { actionsOf, afterAction, digs, predict, ratingNote, readMove } from "./model";
import { Aside, Prompt, Standing, Token } from "./panels";
import { Sheet } from "./Sheet";
import { tabletopTutorial } from "./tabletopTutorial";
import { tutorial } from "./tutorial";
import { describe, warningOf } from "./words";

export const war: GameUI<WarView, WarRulesView, WarFile, WarActionView> = {
  tagline: "Chess with tanks, missiles and mountains. Cross the high ground and destroy the enemy Commander.",
  designer: "Kenny Cason",
  alternative: {
    rules: "decisive",
    pitch: "Artillery or the Commander can win by holding the peak. Few games are drawn.",
  },
  showcase: { game: "war" },
  facesPlayer: true,
  predict,
  readMove,
  warningOf,
  ratingNote,
  legalMoves: (view, mover) => actionsOf(view, mover).map(({ move }) => move),
  cellsOf: namesIn,
  geometry,
  describe,
  soundOf: ({ last }) => (last?.victim || last?.intercepted ? "blast" : last && digs(last) ? "dig" : "move"),
  editor,
  survey: { title: "Threats", legend: "Solid arrows are what the side to move can win. Dashed ones threaten it." },
  tutorial,
  ruleSetTutorials: { tabletop: tabletopTutorial },
  RuleEditor,
  sweeps,
  trainable: true,
  styled: true,
  replay: afterAction,
  Picture,
  Board,
  Aside,
  Prompt,
  Token,
  Standing,
  Manual,
  Sheet,
};
