import type { Color, WarActionView, WarPieceView } from "../../api/wire";
import { colorIndex, colorName, other } from "../contract";
import { actionsOf, kindOf, pieceOn, rangeGained, type WarScene } from "./model";

// This file words what the board shows, for the panels, the labels on the board and screen readers alike.

type Board = Omit<WarScene, "frame">;

// Players are warned this many plies before the game ends for lack of captures.
const QUIET_WARNING = 20;

const list = (items: string[]) => new Intl.ListFormat("en-GB").format(items);

const titleOn = ({ view, rules }: Board, tile: string) => kindOf(rules, pieceOn(view, tile)?.letter ?? "").title;

/** Such as "Tank on c3". */
const placed = (board: Board, tile: string) => `${titleOn(board, tile)} on ${tile}`;

function interceptionWarning({ rules }: Board, action: WarActionView): string {
  const { letter, guardLetter = "", guard, met, victim, spent } = action;
  const title = kindOf(rules, letter).title;
  const by = `Intercepted ${met ? `over ${met} ` : ""}by the ${kindOf(rules, guardLetter).title} on ${guard}`;
  if (!victim) return spent ? `${by}, which survives. The ${title} is destroyed.` : `${by}, which survives.`;
  return spent ? `${by}: it and the ${title} are destroyed.` : `${by}, which is destroyed instead.`;
}

function warningAbout(board: Board, action: WarActionView): string | undefined {
  if (action.losesTiebreak) return "This repeats the position once too often, and loses the tiebreak.";
  return action.intercepted ? interceptionWarning(board, action) : undefined;
}

export function warningOf(board: Board, move: string): string | undefined {
  const action = board.view.pieces.flatMap(({ actions = [] }) => actions).find((action) => action.move === move);
  return action && warningAbout(board, action);
}

/** The enemies in a piece's range that it cannot fire at, because its side does not see them. */
const hiddenEnemies = ({ view }: Board, piece: WarPieceView) =>
  piece.unseen?.filter((tile) => pieceOn(view, tile)) ?? [];

/** What to say beside the tile at which a piece is aimed. */
export function aimNote(board: Board, piece: WarPieceView, tile: string): { text: string; warns: boolean } | undefined {
  if (hiddenEnemies(board, piece).includes(tile)) {
    return { text: `No spotter: none of ${colorName(piece.color)}'s pieces sees ${tile}.`, warns: true };
  }
  const action = piece.actions?.find(({ to }) => to === tile);
  if (!action) return undefined;
  const warning = warningAbout(board, action);
  if (warning) return { text: warning, warns: true };
  const { spotter, claims, kind } = action;
  const gained = kind === "shell" || kind === "missile" ? rangeGained(board.rules, piece, tile) : 0;
  const sentences = [
    spotter && (spotter === piece.tile ? "It sees the target itself." : `Spotted by the ${placed(board, spotter)}.`),
    gained > 0 && `Height adds ${gained} to its range.`,
    claims && "This wins, if it is still there after the reply.",
  ].filter(Boolean);
  return sentences.length > 0 ? { text: sentences.join(" "), warns: false } : undefined;
}

/** What holds for a piece in this position, beyond the rules on its card. */
export function notesOn(board: Board, piece: WarPieceView): string[] {
  const { waits, actions = [], covers = [] } = piece;
  const hidden = hiddenEnemies(board, piece).map((tile) => `the ${placed(board, tile)}`);
  const isFriend = (tile: string) => pieceOn(board.view, tile)?.color === piece.color;
  const gained = covers.filter((tile) => !isFriend(tile) && rangeGained(board.rules, piece, tile) > 0);
  const spotting = actions.flatMap(({ spotter, to }) => {
    if (!spotter) return [];
    return `${spotter === piece.tile ? "It sees" : `The ${placed(board, spotter)} spots`} the ${placed(board, to)}.`;
  });
  return [
    waits && `Reloading: cannot fire for ${waits === 1 ? "one turn" : `${waits} turns`}.`,
    actions.some(({ intercepted }) => intercepted) && "It would be intercepted on the tiles marked “!”.",
    actions.some(({ losesTiebreak }) => losesTiebreak) && "A repetition, marked “!”, would lose the tiebreak.",
    spotting.join(" "),
    hidden.length > 0 && `It has no spotter for ${list(hidden)}.`,
    gained.length > 0 && `Height extends its range to ${list(gained)}.`,
  ].flatMap((note) => note || []);
}

/** What is on a tile, for a screen reader. */
export function describe(board: Board, tile: string): string {
  const { view, rules } = board;
  const piece = pieceOn(view, tile);
  const guards = view.pieces.filter((guard) => guard !== piece && guard.shields?.includes(tile));
  const parts = [
    piece ? `${colorName(piece.color)}'s ${titleOn(board, tile)}` : "empty",
    rules.ground?.[tile],
    `height ${view.tiles.find(({ name }) => name === tile)?.height}`,
    ...guards.map((guard) => `in the zone of ${colorName(guard.color)}'s ${placed(board, guard.tile)}`),
  ];
  const notes = piece ? notesOn(board, piece) : [];
  // The caller ends the last sentence.
  return [`${parts.filter(Boolean).join(", ")}.`, ...notes].join(" ").slice(0, -1);
}

/** The ways in which the side to move loses, unless it acts now. */
export function alarms(board: Board, turn: Color, isOwnTurn: boolean): string[] {
  const { royal, attackers } = board.view.armies[colorIndex(turn)];
  const { claiming = [] } = board.view.armies[colorIndex(other(turn))];
  const enemy = colorName(other(turn));
  const claimers = list(claiming.map((tile) => `the ${placed(board, tile)}`));
  const attacking = list(attackers.map((tile) => `the ${placed(board, tile)}`));
  const whose = isOwnTurn ? "Your" : `${colorName(turn)}'s`;
  return [
    claiming.length === 1 && `${enemy} claims the objective and wins, unless ${claimers} is destroyed now!`,
    claiming.length > 1 && `${enemy} is about to win: ${claimers} stand on objectives!`,
    attackers.length > 0 && `${whose} ${titleOn(board, royal)} is under attack by ${attacking}!`,
  ].flatMap((alarm) => alarm || []);
}

export function tiebreakNow({ leader, armies }: Board["view"]): string {
  const [more, less] = armies.map(({ material = 0 }) => material).sort((a, b) => b - a);
  return leader
    ? `${colorName(leader)} would win the tiebreak, with ${more} material against ${less}`
    : "Material is even, so the tiebreak would be a draw";
}

function quietNotice({ view, rules }: Board): string | undefined {
  const left = rules.quietPlies - view.quiet;
  if (rules.quietPlies === 0 || left > QUIET_WARNING) return undefined;
  const when = `in ${left === 1 ? "one move" : `${left} moves`}, unless a piece is destroyed.`;
  if (view.leader) return `${colorName(view.leader)} wins on material ${when}`;
  return rules.materialTiebreak ? `Material is even: a draw ${when}` : `A draw ${when}`;
}

/** What the side to move should know, though it loses nothing yet. */
export function notices(board: Board, turn: Color): string[] {
  const step = actionsOf(board.view, other(turn)).find(({ claims }) => claims);
  return [
    step && `${colorName(other(turn))}'s ${placed(board, step.from)} can reach the objective on ${step.to}.`,
    quietNotice(board),
  ].flatMap((notice) => notice || []);
}
