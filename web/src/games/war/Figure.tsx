import type { Color, WarKindView } from "../../api/wire";
import { SHIELD, SILHOUETTES } from "./silhouettes";

interface Props {
  kind: WarKindView;
  color: Color;
}

/** A piece, centered on the origin. */
export function Figure({ kind, color }: Props) {
  const word = kind.silhouette ?? kind.name;
  const art = Object.hasOwn(SILHOUETTES, word) ? SILHOUETTES[word] : undefined;
  const { body, lines, spots, transform } = art ?? SHIELD;
  // Each path starts from the origin, since it may open with a relative move.
  const outline = body.join("M0 0");
  return (
    <g
      class={`figure ${color}`}
      data-silhouette={art ? word : "shield"}
      transform={`scale(.9) translate(-50 -52) ${transform ?? ""}`}
    >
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

export function FigureIcon(props: Props) {
  return (
    <svg class="figure-icon" viewBox="-50 -50 100 100" role="img" aria-label={props.kind.title}>
      <Figure {...props} />
    </svg>
  );
}
