import type { ComponentChildren } from "preact";
import type { Color, Frame, Preview, Ref, Remark } from "../api/wire";
import type { Sound } from "../board/sounds";
import type { Point } from "./grid";
import type { SweepGroup } from "./sweeps";

/** A frame together with its rules. View and Rules are the types that one game gives to the server's `view` fields. */
export interface Scene<View, Rules> {
  frame: Frame;
  view: View;
  rules: Rules;
}

export function sceneOf({ frame, rules }: Pick<Preview, "frame" | "rules">): Scene<unknown, unknown> {
  return { frame, view: frame.view, rules: rules.view };
}

export interface BoardProps<View, Rules> extends Scene<View, Rules> {
  /** The names of the players, by seat. */
  names: [string, string];
  flipped: boolean;
  /** Whether a person at this screen is to move. */
  canMove: boolean;
  /** Whether this frame follows the one shown before, so that its last move should be animated. */
  animate: boolean;
  /** A percentage for each move, while the strategy is shown. */
  ratings?: ReadonlyMap<string, number>;
  /** The cell under the keyboard's cursor, and the one that it has picked. They show as the mouse's would. */
  cursor?: { cell: string; picked?: string };
  /** Tries a move, which need not be legal: the server gives the reason against it. */
  onMove(move: string): void;
  /** Set while a player may choose a move ahead of their turn. */
  premove?: { color: Color; choose(move: string): void };
}

/** Where a board's cells are drawn. */
export interface Geometry {
  viewBox: string;
  middleOf(cell: string): Point;
  cellAt(point: Point): string | undefined;
  /** Half the width of a cell. */
  radiusOf(cell: string): number;
  /** The small cell at the upper right of another, on a board that has such. */
  cornerOf?(cell: string): string | undefined;
}

export interface Brush<View> {
  label: string;
  icon: ComponentChildren;
  paint(view: View, cell: string): View;
}

/** How a user sets up a position. A view may be invalid on the way: the server checks the text that `write` returns. */
export interface Editor<View, Rules> {
  /** The palette, one array for each row. */
  brushes(rules: Rules): Brush<View>[][];
  /** Says what on a board of these rules cannot be painted. */
  note?(rules: Rules): string | undefined;
  clear(view: View): View;
  /** The settings of a new game, such as the size, that give a board like this one. */
  settingsOf?(view: View): Record<string, number>;
  write(view: View, turn: Color, rules: Rules): string;
}

/** The keys that every rule file has. */
export type RuleFile = {
  game: string;
  name: string;
};

export interface RuleEditorProps<File, View, Rules> {
  file: File;
  /** The start of the last version that was valid. */
  valid: Scene<View, Rules>;
  census?: string[][];
  /**
   * Shows the fault and the warnings about some dotted keys, and all below them. Each key can have a title.
   * It leaves out those about the keys that are shown elsewhere.
   */
  remarks(keys: string[], titles?: string[], elsewhere?: string[]): ComponentChildren;
  fault?: Remark;
  /** Changes that follow one another under one name are undone together. */
  onChange(file: File, name?: string): void;
}

export interface SheetProps<View, Rules> extends Omit<Scene<View, Rules>, "frame"> {
  lessons?: unknown;
}

/** One step of a tutorial. */
export interface Task {
  title: string;
  text: string;
  start: Ref;
  /** Each way to solve it: the learner's moves, with the answers to them. */
  solutions: string[];
  /** What to say after a wrong move. */
  afterMistake: string;
  /** What to say once it is solved. */
  lesson: string;
}

/** All that the page knows of one game. */
export interface GameUI<View = unknown, Rules = unknown, File extends RuleFile = RuleFile, Change = unknown> {
  tagline: string;
  designer: string;
  /** A built-in rule set that is offered beside the standard one, and the words that recommend it to a newcomer. */
  alternative?: { rules: string; pitch: string };
  /** The board on the welcome screen. */
  showcase: Ref;
  /** Whether a player's own color belongs at the bottom of the board. */
  facesPlayer: boolean;
  /** The view after a move, to show until the server answers. Undefined for a move that is not legal. */
  predict(view: View, move: string, mover: Color): View | undefined;
  /** The usual spelling of a typed move. Undefined for text that could not be a color's move at its next turn. */
  readMove(view: View, text: string, color: Color): string | undefined;
  /** What would go wrong with a legal move, though the board does not make that plain. */
  warningOf?(scene: Scene<View, Rules>, move: string): string | undefined;
  /** How to read the ratings on the board, where a figure alone does not say. */
  ratingNote?(view: View): string | undefined;
  legalMoves(view: View, mover: Color): string[];
  /** The cell on which a move is made, and the cell at which it is aimed. */
  cellsOf(move: string): string[];
  geometry(view: View, flipped: boolean): Geometry;
  /** What stands on a cell, for a screen reader. */
  describe(scene: Scene<View, Rules>, cell: string): string;
  /** The sound of the move that led to a view. */
  soundOf(view: View): Sound;
  editor: Editor<View, Rules>;
  /** What the coach marks on the analysis board: the name of its switch, and how to read the marks. */
  survey: { title: string; legend: string };
  tutorial: Task[];
  /** Tutorials of what differs in some built-in rule sets, by their IDs. */
  ruleSetTutorials?: Record<string, Task[]>;
  RuleEditor(props: RuleEditorProps<File, View, Rules>): ComponentChildren;
  /** The settings of a rule file that a study has a reason to vary. */
  sweeps(file: File): SweepGroup[];
  /** Whether its engine can learn a rule set. */
  trainable?: true;
  /** Whether its engine has styles of play. */
  styled?: true;
  /** The view after a change that a study has recorded. */
  replay(view: View, change: Change): View;
  /** A still board. focus names a cell whose possibilities are marked. */
  Picture(props: Omit<Scene<View, Rules>, "frame"> & { focus?: string; flipped?: boolean }): ComponentChildren;
  Board(props: BoardProps<View, Rules>): ComponentChildren;
  /** The panels beside the board. */
  Aside(props: Scene<View, Rules>): ComponentChildren;
  /** What the players must know or decide now. */
  Prompt(props: BoardProps<View, Rules>): ComponentChildren;
  /** The icon beside a player's name. */
  Token(props: Scene<View, Rules> & { color: Color }): ComponentChildren;
  /** A color's score and losses, in a game that has them. */
  Standing?(props: Scene<View, Rules> & { color: Color }): ComponentChildren;
  /** The pages to print: the rules, a board and counters. lessons is what the server has of those, if anything. */
  Sheet(props: SheetProps<View, Rules>): ComponentChildren;
  /** The body of the Rules dialog. gameRef names the same rules to the server. */
  Manual(props: { rules: Rules; gameRef: Ref }): ComponentChildren;
}

export const other = (color: Color): Color => (color === "black" ? "white" : "black");
export const colorName = (color: Color) => (color === "black" ? "Black" : "White");
export const colorIndex = (color: Color) => (color === "black" ? 0 : 1);
