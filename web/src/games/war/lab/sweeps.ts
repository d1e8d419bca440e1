import { warKeys } from "../../../api/ruleKeys";
import { inOrder, keyAt, labelOf, partsOf } from "../../keys";
import { type Sweep, type SweepGroup, sweepsOf } from "../../sweeps";
import type { WarFile } from "./file";
import { fieldsOfPiece, leaps, PIECE_KEYS, type Piece, REACHES, titleOf, withReach } from "./piece";

/** Another value of these makes no difference to the bot, or makes the rules invalid. */
const UNSWEPT = ["silhouette", "letter", "royal"];

const inlineTable = (table: object) =>
  `{${Object.entries(table)
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`)
    .join(", ")}}`;

/** The sweeps of a move or an attack. A sweep changes one key, so it is offered no value that needs another changed. */
function reachSweeps(prefix: string, piece: Piece, name: (typeof REACHES)[number]): Sweep[] {
  const reach = piece[name];
  if (!reach) return [];
  const key = keyAt(PIECE_KEYS, name);
  const fits = (changed: object) =>
    JSON.stringify(withReach(piece, name, changed)) ===
    JSON.stringify(inOrder({ ...piece, [name]: changed }, PIECE_KEYS));
  const parts = (key.parts ?? []).filter((part) => part.name !== "range" || !leaps(reach));
  const sweeps = sweepsOf(`${prefix}${name}.`, reach, parts, (part, value) => fits({ ...reach, [part]: value }));

  // A leap has a range of its own, so it is tried by replacing the whole table.
  const leap = { ...reach, lines: "knight", range: [1, 1] };
  if (!leaps(reach) && fits(leap))
    sweeps.push({ key: prefix + name, label: "Or a knight's leap", values: [reach, leap].map(inlineTable).join(", ") });
  return sweeps.map((sweep) => ({ ...sweep, label: `${labelOf(key)}: ${sweep.label}` }));
}

function pieceSweeps(file: WarFile, name: string, piece: Piece): Sweep[] {
  const prefix = `pieces.${name}.`;
  // A piece's value decides games only through the tiebreak.
  const matters = (key: string) => !UNSWEPT.includes(key) && (key !== "value" || file.end.tiebreak === "material");
  const keys = fieldsOfPiece(piece).filter((key) => matters(key.name));
  return [...REACHES.flatMap((reach) => reachSweeps(prefix, piece, reach)), ...sweepsOf(prefix, piece, keys)];
}

export function sweeps(file: WarFile): SweepGroup[] {
  const pieces = Object.entries(file.pieces).map(([name, piece]) => ({
    title: titleOf(name, piece),
    sweeps: pieceSweeps(file, name, piece),
  }));
  return [
    { title: "Climbing and drops", sweeps: sweepsOf("terrain.", file.terrain, partsOf(warKeys, "terrain")) },
    { title: "Endings and draws", sweeps: sweepsOf("end.", file.end, partsOf(warKeys, "end")) },
    ...pieces,
  ];
}
