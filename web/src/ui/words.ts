export const percent = (share: number) => `${Math.round(100 * share)}%`;

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

export const dateAndTime = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" }).format;

/** The name that the server gives a person who plays a bot. */
export const YOU = "You";

export const whose = (name: string) => (name === YOU ? "Your" : `${name}'s`);

/** Describes a proven win or loss. The plies are negative for a loss. */
export const mateIn = (plies: number) => `${plies > 0 ? "wins" : "loses"} in ${Math.ceil(Math.abs(plies) / 2)}`;

/** Starts a clause with a capital, unless it starts with the name of a cell. */
export function sentence(clause: string): string {
  return /^[a-z]\d/.test(clause) ? clause : clause.charAt(0).toUpperCase() + clause.slice(1);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
