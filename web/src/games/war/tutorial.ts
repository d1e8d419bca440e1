import type { Task } from "../contract";

const LEVEL = "00000/00000/00000/00000/00000";

const refOf = (pieces: string, heights = LEVEL) => ({ game: "war", position: `${pieces} ${heights} b - 0` });

export const tutorial: Task[] = [
  {
    title: "Infantry",
    text: "You are Black. Infantry steps one tile straight, and attacks one tile diagonally. Destroy the Tank.",
    start: refOf("4C/5/1TI2/2i2/c4"),
    solutions: ["c2b3"],
    afterMistake: "Click your Infantry on c2, and then the Tank diagonally in front of it.",
    lesson: "It can also step and attack backward. It never harms what stands straight ahead.",
  },
  {
    title: "Tank",
    text: "A Tank moves and attacks one or two tiles straight, and cannot jump. Destroy a Sniper.",
    start: refOf("2S1C/5/S1ti1/5/c4"),
    solutions: ["c3a3", "c3c5"],
    afterMistake: "Look two tiles along the Tank's rank and file.",
    lesson: "Pick any piece, yours or the enemy's, to see what it can do.",
  },
  {
    title: "Sniper",
    text: "A Sniper moves and attacks one or two tiles diagonally. Destroy the Artillery.",
    start: refOf("4C/3A1/1I3/1s3/c4"),
    solutions: ["b2d4"],
    afterMistake: "Follow the diagonal from b2.",
    lesson: "A Sniper keeps to its diagonals, so half of the board is safe from it.",
  },
  {
    title: "Terrain",
    text:
      "A step may climb or drop only one level, and dark rocks mark what is steeper. " +
      "Only one of your Tanks can get at the Sniper on the hill. Use it.",
    start: refOf("4C/5/t1S2/5/c1t2", "00000/00000/01200/00000/00000"),
    solutions: ["a3c3"],
    afterMistake: "Find the side of the hill that rises one level at a time.",
    lesson: "High ground with one way up is easy to hold.",
  },
  {
    title: "Bomber",
    text:
      "A Bomber flies up to four tiles straight, over any height and over its own side. " +
      "Destroy the Tank behind the ridge.",
    start: refOf("2T1C/5/5/2i2/c1b2", "00000/00000/34443/00000/00000"),
    solutions: ["c1c5"],
    afterMistake: "Neither the ridge nor your Infantry is in the Bomber's way.",
    lesson: "Only an enemy piece stops a Bomber's flight. It is your strongest piece: keep it safe.",
  },
  {
    title: "Artillery",
    text: "Artillery shells a tile two or three away in a straight line, over everything. Destroy the Bomber.",
    start: refOf("4C/1B3/1I3/5/ca3", "00000/00000/00000/23320/00000"),
    solutions: ["b1b4"],
    afterMistake: "The shell passes over the Infantry. Go for the Bomber.",
    lesson: "It stayed where it was. The counter shows that it must sit out one turn before it fires again.",
  },
  {
    title: "Missile",
    text:
      "A Missile strikes two to five tiles away diagonally, over everything, and is used up. " +
      "Spend it on the Bomber.",
    start: refOf("2C1B/3I1/5/5/m1c1i", "00000/00000/00400/00000/00000"),
    solutions: ["a1e5"],
    afterMistake: "It flies only once, so pick the dearest target on its diagonal.",
    lesson: "Watch the enemy Missile's diagonals: your Commander must never stand on one unguarded.",
  },
  {
    title: "Air Defense",
    text:
      "White's Missile is aimed at your Commander. An Air Defense stops one shell, " +
      "Missile or Bomber aimed at its own tile or a neighbor. Move yours beside the Commander.",
    start: refOf("I1C1M/5/5/2d2/c3i"),
    solutions: ["c2b2 e5a1", "c2b1 e5a1"],
    afterMistake: "The Air Defense must end up next to a1.",
    lesson: "The Missile was intercepted. Your Air Defense is gone with it, but your Commander lives.",
  },
  {
    title: "Excavator",
    text:
      "An Excavator may raise or lower an empty neighboring tile instead of moving. " +
      "Raise c2 to make a ramp. Then send your Tank up it, and destroy the Artillery.",
    start: refOf("4C/5/2A2/1e3/c1t2", "00000/00000/00200/00000/00000"),
    solutions: ["b2c2+ e5e4 c1c3", "b2c2+ e5e4 c1c2 e4e5 c2c3"],
    afterMistake: "Click the Excavator, then c2, and choose Raise. After that, attack with the Tank.",
    lesson: "Lower the ground in front of an enemy, or raise a wall, and its way is closed.",
  },
  {
    title: "Commander",
    text:
      "The Commander moves and attacks one tile in any direction. Lose it, and you lose the game. " +
      "Yours is under attack: let it destroy the attacker, and then finish White.",
    start: refOf("5/4C/5/1I3/c3t"),
    solutions: ["a1b2 e4e3 e1e3"],
    afterMistake: "First take the Infantry with your Commander. Then see where White's Commander steps.",
    lesson: "There is no check in War. A Commander that is left under attack is simply destroyed.",
  },
];
