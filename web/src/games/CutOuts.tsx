import type { ComponentChildren } from "preact";
import { CELL } from "./grid";

// What fits within the margins of both A4 and Letter, under a heading.
const PAGE_WIDTH_MM = 184;
const PAGE_HEIGHT_MM = 225;
const LARGEST_CELL_MM = 30;

interface Props {
  files: number;
  ranks: number;
  /** The width of the board's rim, in the units of its drawing. */
  margin: number;
  board: ComponentChildren;
  children: ComponentChildren;
}

/** A board that fills a page, and the counters that fit its cells. */
export function CutOuts({ files, ranks, margin, board, children }: Props) {
  const rim = (2 * margin) / CELL;
  const cell = Math.min(PAGE_WIDTH_MM / (files + rim), PAGE_HEIGHT_MM / (ranks + rim), LARGEST_CELL_MM);
  return (
    <div style={{ "--cell": `${cell}mm`, "--board": `${cell * (files + rim)}mm` }}>
      <section class="leaf">
        <h2>The board</h2>
        <div class="printed-board">{board}</div>
      </section>
      <section class="leaf">
        <h2>Counters to cut out</h2>
        {children}
      </section>
    </div>
  );
}

/** Drawings of one cell's size, each centered on its origin. share makes them smaller than a cell. */
export function Counters({ title, drawings, share = 0.94 }: CountersProps) {
  if (drawings.length === 0) return null;
  return (
    <div class="cut-outs" style={{ "--share": share }}>
      <p>{title}</p>
      {drawings.map((drawing, i) => (
        <svg key={i} viewBox="-50 -50 100 100" aria-hidden="true">
          {drawing}
        </svg>
      ))}
    </div>
  );
}

interface CountersProps {
  title: string;
  drawings: ComponentChildren[];
  share?: number;
}
