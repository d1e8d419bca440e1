import type { TargetedMouseEvent } from "preact";
import type { Review } from "../api/wire";
import { otherSeat, type Seat } from "../board/seats";
import { percent, whose } from "../ui/words";

interface Props {
  review: Review;
  names: [string, string];
  /** The seat whose chances rise from the bottom. */
  near: Seat;
  ply?: number;
  onPick(ply: number): void;
}

/** Winning chances over a game. It follows seats and not colors, so a swap does not invert it. */
export function Graph({ review, names, near, ply, onPick }: Props) {
  const { plies, sides } = review;
  const shares = review.chances.map((chances) => (near === 0 ? chances : 1 - chances));
  const x = (ply: number) => (100 * ply) / Math.max(plies.length, 1);
  const y = (ply: number) => 100 * (1 - (shares[ply] ?? 0.5));
  const curve = `${shares.map((_, ply) => `${x(ply)} ${y(ply)}`).join("L")}H100`;
  const fill = (seat: Seat) => `var(--${sides[seat].color}-share)`;

  function pick({ currentTarget, clientX, buttons }: TargetedMouseEvent<HTMLElement>) {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (buttons === 1)
      onPick(Math.min(Math.max(Math.round(((clientX - left) / width) * plies.length), 0), plies.length));
  }

  return (
    <figure class="graph">
      <div onPointerDown={pick} onPointerMove={pick}>
        <svg
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          role="img"
          aria-label={`${whose(names[near])} winning chances over the game`}
        >
          <rect width="100" height="100" fill={fill(otherSeat(near))} />
          <path d={`M0 100L${curve}V100z`} fill={fill(near)} />
          <path class="even" d="M0 50H100" />
          {ply !== undefined && <path class="here" d={`M${x(ply)} 0V100`} />}
        </svg>
        {plies.map(
          ({ verdict }, i) =>
            verdict !== "good" && (
              <span key={i} class={verdict} style={{ left: `${x(i + 1)}%`, top: `${y(i + 1)}%` }} />
            ),
        )}
      </div>
      <figcaption class="note">
        <span>{whose(names[near])} chances</span>
        <b>{ply !== undefined && percent(shares[ply] ?? 0.5)}</b>
      </figcaption>
    </figure>
  );
}
