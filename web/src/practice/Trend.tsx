import type { PracticePoint } from "../api/wire";
import { dateAndTime } from "../ui/words";

interface Props {
  name: string;
  points: PracticePoint[];
  /** The lines across the chart, the lowest first. It shows those around its points. */
  lines: { value: number; label: string }[];
  unit?: string;
}

const day = new Intl.DateTimeFormat("en", { month: "short", day: "numeric" }).format;

/** The lines from the last one below the points to the first one above them. */
export function linesAround(lines: Props["lines"], values: number[]): Props["lines"] {
  const first = lines.findLastIndex(({ value }) => value < Math.min(...values));
  const last = lines.findIndex(({ value }) => value > Math.max(...values));
  return lines.slice(Math.max(first, 0), last < 0 ? undefined : last + 1);
}

/** A figure over time, with one step for each result. */
export function Trend({ name, points, lines, unit = "" }: Props) {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return null;
  const values = points.map(({ value }) => value);
  const shown = linesAround(lines, values);
  const all = [...values, ...shown.map(({ value }) => value)];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const x = (i: number) => (points.length > 1 ? (100 * i) / (points.length - 1) : 50);
  const y = (value: number) => (100 * (high - value)) / Math.max(high - low, 1);
  const summary = `${name}: from ${first.value}${unit} on ${day(first.atMs)} to ${last.value}${unit} now`;
  return (
    <figure class="trend">
      <div role="img" aria-label={summary}>
        {shown.map(({ value, label }) => (
          <p key={value} style={{ top: `${y(value)}%` }}>
            <span>{label}</span>
          </p>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path d={`M${values.map((value, i) => `${x(i)} ${y(value)}`).join("L")}`} />
        </svg>
        {points.map(({ atMs, value }, i) => (
          <i
            key={i}
            title={`${value}${unit}, ${dateAndTime(atMs)}`}
            style={{ left: `${x(i)}%`, top: `${y(value)}%` }}
          />
        ))}
      </div>
      <figcaption class="note">
        <span>{day(first.atMs)}</span>
        <span>{day(last.atMs)}</span>
      </figcaption>
    </figure>
  );
}
