export const percent = (share: number) => `${Math.round(100 * share)}%`;

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

export const whose = (name: string) => (name === "You" ? "Your" : `${name}'s`);
