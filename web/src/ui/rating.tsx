// Lightness rises with the rating, so that the ramp also reads in grayscale.
const RAMP = [
  "oklch(0.5 0.12 25)",
  "oklch(0.66 0.125 48)",
  "oklch(0.79 0.14 92)",
  "oklch(0.86 0.15 130)",
  "oklch(0.93 0.15 152)",
];

/** The color at a fraction of the way along a ramp. */
export function along(ramp: string[], fraction: number): string {
  const at = fraction * (ramp.length - 1);
  const low = Math.min(Math.floor(at), ramp.length - 2);
  return `color-mix(in oklab, ${ramp[low]}, ${ramp[low + 1]} ${Math.round(100 * (at - low))}%)`;
}

export function ratingColors(percent: number) {
  return { fill: along(RAMP, percent / 100), ink: percent < 8 ? "#fff" : "#15130f" };
}

export function RatingLegend({ caption }: { caption: string }) {
  return (
    <figure class="rating-legend">
      <div style={{ background: `linear-gradient(to right in oklab, ${RAMP.join()})` }}>
        <span>0%</span>
        <span>50%</span>
        <span>100%</span>
      </div>
      <figcaption class="note">{caption}</figcaption>
    </figure>
  );
}
