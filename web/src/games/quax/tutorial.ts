import type { Task } from "../contract";

const refOf = (stones: string, tiles = "4/4/4/4", rest = "b -") => ({
  game: "quax",
  position: `${stones} ${tiles} ${rest}`,
});

export const tutorial: Task[] = [
  {
    title: "Connecting",
    text:
      "You are Black, and must join the top edge to the bottom one. Stones that share a side are joined. " +
      "Close the gap.",
    start: refOf("2b2/w1b1w/1w1w1/2b2/2b2"),
    solutions: ["c3"],
    afterMistake: "One octagon is missing from your chain.",
    lesson:
      "A chain may wind as it likes. White tries the same from left to right, so only one of you can get through.",
  },
  {
    title: "Tiles",
    text:
      "Diagonal stones are not joined until a tile of their color lies on the small rhombus between them. " +
      "Finish your chain.",
    start: refOf("3b1/2wbw/wwbw1/2b2/2b2"),
    solutions: ["c3d4"],
    afterMistake: "Click the rhombus between c3 and d4.",
    lesson: "Each rhombus serves one side only: your tile also keeps White's c4 and d3 apart.",
  },
  {
    title: "Safe links",
    text:
      "Two diagonal stones have three ways to join: either octagon beside them, or the tile. " +
      "White has taken two of yours. Use the third.",
    start: refOf("3b1/2wb1/2b2/2b2/w1b2", "4/2w1/4/4"),
    solutions: ["d3"],
    afterMistake: "White holds c4 and the tile. What else touches both c3 and d4?",
    lesson: "So a diagonal needs no answer until White has taken two of its three links. Spend your moves elsewhere.",
  },
  {
    title: "Blocking",
    text: "White is one stone away from joining left and right. Stop that.",
    start: refOf("3b1/1b1b1/www1w/1b1b1/5"),
    solutions: ["d3"],
    afterMistake: "Find the gap in White's row.",
    lesson: "A good block also builds: that stone joined d2 to d4. Whoever stops the other for good has won.",
  },
  {
    title: "The pie rule",
    text:
      "Moving first is an advantage, so the second player may take over the first stone instead of answering " +
      "it. Black has opened in the center, and you are White. Swap.",
    start: refOf("5/5/2b2/5/5", "4/4/4/4", "w open"),
    solutions: ["swap"],
    afterMistake: "That stone is too good to play against. Press Activate Pie Rule.",
    lesson:
      "You are Black now. When you open a game, choose a stone near the edge, which you would be content to face.",
  },
];
