// What the editor says and draws for each of War's options. The fields' labels come from Go, with the keys.

/** A tile of a diagram, counted from its upper left corner. A view from the side has only row 0. */
export type Spot = [column: number, row: number];

/** A small picture of a rule at work, five tiles wide. Black is the side that has the rule. */
export interface Sketch {
  /** The heights from left to right, if it is seen from the side. Otherwise it is two rows seen from above. */
  profile?: number[];
  peak?: Spot;
  objective?: Spot;
  /** The columns that an interceptor guards. */
  zone?: [first: number, last: number];
  /** Each piece's silhouette. "this" stands for the piece that is being edited. */
  black: [silhouette: string, ...Spot][];
  white?: [silhouette: string, ...Spot][];
  /** Paths for an SVG in which a tile is 100 wide. */
  lines?: [kind: "move" | "attack" | "unplayed" | "sight", path: string][];
  landing?: Spot;
  blasts?: Spot[];
  trophy?: Spot;
}

export interface Option {
  text: string;
  sketch: Sketch;
}

/** A row of pieces, from the left edge. */
const lineUp = (row: number, ...silhouettes: string[]): Sketch["black"] =>
  silhouettes.map((silhouette, column) => [silhouette, column, row]);

export const KNIGHT: Option = {
  text: "A leap goes two tiles one way and one to the side, over whatever is between. It counts as one step.",
  sketch: {
    black: [["this", 1, 1]],
    white: [["infantry", 2, 1]],
    lines: [["move", "M165 95Q210 15 300 35"]],
    landing: [3, 0],
  },
};

/** The options by their keys in a rule file. */
export const OPTIONS: Partial<Record<string, Option>> = {
  cut_corners: {
    text: "Without this, both tiles beside the step must be within the steepest climb and drop too.",
    sketch: { peak: [2, 1], black: [["sniper", 1, 1]], lines: [["move", "M178 112 215 75"]], landing: [2, 0] },
  },
  bare_commander_loses: {
    text: "If both sides are down to their royal pieces, it is a draw.",
    sketch: { white: lineUp(0, "commander"), black: lineUp(1, "commander", "infantry"), trophy: [4, 1] },
  },
  unarmed_loses: {
    text: "Pieces that never attack do not save it. If that is so for both sides, it is a draw.",
    sketch: {
      white: lineUp(0, "commander", "excavator", "air_defense"),
      black: lineUp(1, "commander", "infantry"),
      trophy: [4, 1],
    },
  },
  tiebreak: {
    text: "Material is the total value of a side's pieces, its royal one aside. Equal totals are still a draw.",
    sketch: {
      white: lineUp(0, "commander", "tank"),
      black: lineUp(1, "commander", "tank", "infantry"),
      trophy: [4, 1],
    },
  },
  attacks_any_height: {
    text: "No cliff stops its attack. Water, mud and pieces still do.",
    sketch: {
      profile: [0, 0, 0, 3, 3],
      black: [["this", 2, 0]],
      white: [["tank", 3, 0]],
      lines: [["attack", "M222 92Q215 38 288 40"]],
    },
  },
  high_ground: {
    text: "It fires farther from above. Firing uphill costs nothing.",
    sketch: {
      profile: [2, 0, 0, 0, 0],
      black: [["this", 0, 0]],
      white: [["tank", 4, 0]],
      lines: [
        ["unplayed", "M100 55Q210 20 250 170"],
        ["attack", "M100 50Q300-20 420 95"],
      ],
    },
  },
  needs_sight: {
    text: "It or a friend needs a straight or diagonal line there, past no piece and no tile higher than both ends.",
    sketch: {
      profile: [0, 3, 0, 0, 0],
      black: [
        ["this", 0, 0],
        ["binoculars", 4, 0],
      ],
      white: [["tank", 2, 0]],
      lines: [
        ["attack", "M55 90Q150-50 238 92"],
        ["sight", "M402 140H298"],
      ],
    },
  },
  reloads_beside_royal: {
    text: "From the eight tiles around that piece, it can fire on every turn.",
    sketch: {
      black: lineUp(1, "commander", "this"),
      white: [
        ["tank", 3, 1],
        ["tank", 4, 1],
      ],
      lines: [
        ["attack", "M180 110Q260 40 325 105"],
        ["attack", "M175 100Q310-40 435 100"],
      ],
    },
  },
  guards_path: {
    text: "It also stops a flight or a shot that starts in its zone, or only crosses it.",
    sketch: {
      zone: [1, 3],
      black: [
        ["this", 2, 1],
        ["tank", 4, 0],
      ],
      white: [["bomber", 0, 0]],
      lines: [
        ["attack", "M100 50h95"],
        ["unplayed", "M305 50h95"],
      ],
      blasts: [[2, 0]],
    },
  },
  reusable: {
    text: "It stays on the board for the next attack, even after one on itself.",
    sketch: {
      zone: [2, 4],
      black: [["this", 3, 1]],
      white: [
        ["bomber", 0, 0],
        ["missile", 0, 1],
      ],
      lines: [
        ["attack", "M100 50h95"],
        ["attack", "M100 150h95"],
      ],
      blasts: [
        [2, 0],
        [2, 1],
      ],
    },
  },
  claims: {
    text: "It must still stand there when its side's next turn begins, so the opponent has one reply.",
    sketch: { objective: [2, 1], black: [["this", 0, 1]], lines: [["move", "M100 150h90"]], trophy: [4, 1] },
  },
};
