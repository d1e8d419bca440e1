import type { WarRulesView, WarView } from "../../api/wire";
import type { GameUI } from "../contract";
import { Board } from "./Board";
import { Picture } from "./Field";
import { Manual } from "./Manual";
import { foresee } from "./model";
import { Aside, Prompt, Standing, Token } from "./panels";

export const war: GameUI<WarView, WarRulesView> = {
  tagline: "Chess with tanks, missiles and mountains. Cross the high ground and destroy the enemy Commander.",
  designer: "Kenny Cason",
  showcase: { game: "war" },
  facesPlayer: true,
  foresee,
  Picture,
  Board,
  Aside,
  Prompt,
  Token,
  Standing,
  Manual,
};
