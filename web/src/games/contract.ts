import type { ComponentChildren } from "preact";
import type { Color, Frame, PreviewRequest } from "../api/wire";

/** A board after some plies, with the views of one game in place of the unknown ones. */
export interface Scene<View, Rules> {
  frame: Frame;
  view: View;
  rules: Rules;
}

export interface BoardProps<View, Rules> extends Scene<View, Rules> {
  /** The names of the players, by seat. */
  names: [string, string];
  flipped: boolean;
  /** Whether a person at this screen is to move. */
  canMove: boolean;
  /** Whether this frame follows the one shown before, so that its last move should be acted out. */
  animate: boolean;
  /** A percentage for each move, while the strategy is shown. */
  ratings?: ReadonlyMap<string, number>;
  /** Tries a move, which need not be legal: the server gives the reason against it. */
  onMove(move: string): void;
}

/** All that the page knows of one game. */
export interface GameUI<View = unknown, Rules = unknown> {
  tagline: string;
  designer: string;
  /** The board on the welcome screen. */
  showcase: PreviewRequest;
  /** Whether a player's own color belongs at the bottom of the board. */
  facesPlayer: boolean;
  /** The view after a move, to show until the server answers. Undefined for a move that is not legal. */
  foresee(view: View, move: string, mover: Color): View | undefined;
  /** A still board. focus names a cell whose possibilities are marked. */
  Picture(props: Scene<View, Rules> & { focus?: string }): ComponentChildren;
  Board(props: BoardProps<View, Rules>): ComponentChildren;
  /** What stands beside the board. */
  Aside(props: Scene<View, Rules>): ComponentChildren;
  /** What the players must know or decide now. */
  Prompt(props: BoardProps<View, Rules>): ComponentChildren;
  /** A color's token, and its standing. */
  Token(props: Scene<View, Rules> & { color: Color }): ComponentChildren;
  Standing?(props: Scene<View, Rules> & { color: Color }): ComponentChildren;
  Manual(props: { rules: Rules }): ComponentChildren;
}

export const other = (color: Color): Color => (color === "black" ? "white" : "black");
export const colorName = (color: Color) => (color === "black" ? "Black" : "White");
export const colorIndex = (color: Color) => (color === "black" ? 0 : 1);
