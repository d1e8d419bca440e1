import type { Color, WarKindView } from "../../api/wire";
import { SHIELD, SILHOUETTES } from "./silhouettes";

/** What decides how a piece is drawn. */
export type Look = Pick<WarKindView, "name" | "letter" | "silhouette">;

export function silhouetteOf({ name, silhouette = name }: Look): string {
  return Object.hasOwn(SILHOUETTES, silhouette) ? silhouette : "shield";
}

/** A piece, centered on the origin. */
export function Figure({ kind, color }: { kind: Look; color: Color }) {
  const word = silhouetteOf(kind);
  const art = SILHOUETTES[word];
  const { body, lines, spots, transform } = art ?? SHIELD;
  // Each path starts from the origin, since it may open with a relative move.
  const outline = body.join("M0 0");
  return (
    <g class={`figure ${color}`} data-silhouette={word} transform={`scale(.9) translate(-50 -52) ${transform ?? ""}`}>
      <path class="halo" d={outline} />
      <path class="outline" d={outline} />
      {body.map((d) => (
        <path key={d} class="body" d={d} />
      ))}
      {lines && <path class="lines" d={lines} />}
      {spots && <path class="spots" d={spots} />}
      {!art && (
        <text class="spots" x="50" y="49">
          {kind.letter}
        </text>
      )}
    </g>
  );
}

export function FigureIcon(props: { kind: WarKindView; color: Color }) {
  return (
    <svg class="figure-icon" viewBox="-50 -50 100 100" role="img" aria-label={props.kind.title}>
      <Figure {...props} />
    </svg>
  );
}
