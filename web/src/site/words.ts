import type { SiteOffer, SiteRating } from "../api/wire";
import { counted } from "../ui/words";

/** A provisional rating has a question mark. */
export const ratingText = ({ value, provisional }: SiteRating) => `${value}${provisional ? "?" : ""}`;

export const signed = (change: number) => (change < 0 ? `−${-change}` : `+${change}`);

export function timeText({ clock, days }: Pick<SiteOffer, "clock" | "days">): string {
  if (!clock) return `${counted(days ?? 0, "day")} a move`;
  return `${+(clock.initialMs / 60_000).toFixed(1)} min + ${clock.incrementMs / 1000} s`;
}

/** A time that is left, rounded down to its largest unit. One day and more is told in hours too. */
export function leftText(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  if (hours >= 1) return `${hours} h ${minutes % 60} min`;
  return minutes >= 2 ? `${minutes} min` : `${Math.ceil(ms / 1000)} s`;
}
