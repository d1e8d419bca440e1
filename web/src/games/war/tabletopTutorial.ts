import type { Task } from "../contract";

const LEVEL = "00000/00000/00000/00000/00000";

const refOf = (pieces: string, heights = LEVEL) => ({
  game: "war",
  rules: "tabletop",
  position: `${pieces} ${heights} b - 0`,
});

export const tabletopTutorial: Task[] = [
  {
    title: "High ground",
    text:
      "Tabletop follows the designer's written rules. Here Artillery and Missiles reach one tile farther for each " +
      "level that they are above their target. One of your guns can hit a Tank. Use it.",
    start: refOf("CT1T1/5/5/5/ca1a1", "00000/00000/00000/00000/00011"),
    solutions: ["d1d5"],
    afterMistake: "Both Tanks are four tiles away. Pick the gun that stands higher.",
    lesson: "The small peak marks range that height adds. Firing uphill costs nothing.",
  },
  {
    title: "Spotters",
    text:
      "A gun fires only at what some piece of your side sees, along a straight or diagonal line. The ridge hides " +
      "the Sniper. Move your Infantry to a tile with a view of it, and then fire.",
    start: refOf("I3C/3S1/i4/5/c2a1", "00000/00000/02222/00000/00000"),
    solutions: ["a3a4 e5d5 d1d4"],
    afterMistake: "Step onto the Sniper's rank, behind the ridge. Then shell the Sniper.",
    lesson: "An eye marks the spotter. Any piece blocks sight, and so does a tile that is higher than both ends.",
  },
  {
    title: "Reloading",
    text: "Artillery that fires from beside its Commander needs no reload. Destroy the Bomber, and then the Tank.",
    start: refOf("I3C/1B3/5/5/ca2T"),
    solutions: ["b1b4 e1d1 b1d1"],
    afterMistake: "Shell the Bomber on b4 first. Then shell the Tank, wherever it has gone.",
    lesson: "It fired on two turns in a row. Anywhere else, it would have had to sit out a turn.",
  },
  {
    title: "Air Defense",
    text:
      "An Air Defense also stops what only passes through its zone. Your Bomber has two Tanks in reach, " +
      "and neither stands beside the Air Defense. Destroy the one that you can.",
    start: refOf("1T2C/5/D4/5/cb2T"),
    solutions: ["b1e1"],
    afterMistake: "The way up the b-file leads past the Air Defense. Pick the Bomber to see that zone.",
    lesson: "Shells and Missiles are stopped in the same way, even if they are only fired from within the zone.",
  },
  {
    title: "Cliffs",
    text:
      "A diagonal step cannot cut the corner of a cliff, so your Sniper cannot get at the Artillery. " +
      "But heights never stop an attack by Infantry. Destroy the Tank on the cliff.",
    start: refOf("4C/5/1AT2/2si1/c4", "00000/00000/00300/00000/00000"),
    solutions: ["d2c3"],
    afterMistake: "Only the Infantry can storm the cliff.",
    lesson: "Its moves still climb or drop only one level. Only its attack ignores heights.",
  },
  {
    title: "Disarming",
    text:
      "A side loses once it has no piece left that can attack, its Commander aside. " +
      "Win the game with one move of your Tank.",
    start: refOf("2D1C/5/E1t1I/5/c4"),
    solutions: ["c3e3"],
    afterMistake: "Neither an Air Defense nor an Excavator can attack. Which piece is White's last weapon?",
    lesson: "Keep a weapon of your own alive, too. Some pieces also have other values here: their cards show them.",
  },
];
