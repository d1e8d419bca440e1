/** A piece's art, in a box of 100 by 100 units. The body's paths are outlined as one shape. */
interface Silhouette {
  body: string[];
  /** Lines, and filled spots, in the contrasting color. */
  lines?: string;
  spots?: string;
  transform?: string;
}

const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const wheels = (y: number, r: number, ...xs: number[]) => xs.map((x) => disc(x, y, r)).join("");

/** The silhouettes, by the piece's key in a rule file. */
export const SILHOUETTES: Record<string, Silhouette> = {
  commander: {
    body: [
      "M16 88v-9q0-11 13-14l13-4h16l13 4q13 3 13 14v9z",
      "M36 40h28v9q0 15-14 16-14-1-14-16z",
      "M50 8q17 2 31 14 1 4-4 6l-9 5v6l4 6q-22 6-44 0l4-6v-6l-9-5q-5-2-4-6Q33 10 50 8z",
    ],
    lines: "M34 37h32M39 65l11 13 11-13M22 74l10-4M78 74l-10-4",
    spots: "m50 13 2.7 6 6.5.6-4.9 4.3 1.4 6.4-5.7-3.3-5.7 3.3 1.4-6.4-4.9-4.3 6.5-.6z",
  },
  bomber: {
    body: [
      "M50 7q7 5 7 19v44l-3 16h-8l-3-16V26q0-14 7-19z",
      "M50 27 92 53v10L50 53 8 63V53z",
      "m50 71 18 12v7l-18-4-18 4v-7z",
      "M25 34q3.5-6 7 0v14h-7zM68 34q3.5-6 7 0v14h-7z",
    ],
    lines: "M46.5 23q3.5-5 7 0M50 64v16",
    spots: wheels(52.5, 2.6, 22, 78),
  },
  missile: {
    body: ["M50-2q12 13 12 32v46l-4 7H42l-4-7V30Q38 11 50-2z", "m50 42 25 30v16L60 77H40L25 88V72z"],
    lines: "M41 22h18M40.5 30h19M50 58v22",
    transform: "translate(-3 4) rotate(40 50 50)",
  },
  air_defense: {
    body: [
      "M22 88v-7q0-4 4-4h48q4 0 4 4v7z",
      "m40 52 15 6 7 21H34z",
      "M24 16 76 62Q56 78 33 58 12 38 24 16z",
      "m46 39 19-21 4 3.6-19 21z",
      disc(69, 17.5, 6),
    ],
    lines: "M28 27Q34 52 64 60M32 79h36",
  },
  artillery: {
    body: ["m24 55 55-41 7 10-52 45z", "m75 13 6-4.5 10 14-6 4.5z", "m40 58 8 9-28 21H8v-7l8-1z", disc(48, 68, 20)],
    lines: `${disc(48, 68, 13.5)}M48 55v26M35 68h26M38.5 58.5l19 19M57.5 58.5l-19 19`,
    spots: disc(48, 68, 4.5),
  },
  excavator: {
    body: [
      "M17 70h38a9 9 0 0 1 0 18H17a9 9 0 0 1 0-18z",
      "M10 68V53h11V38q0-3 3-3h15l8 18h7v15z",
      "m43 54 17-41 8-1 21 31-6 5-17-23-13 37z",
      "m80 42 11-1q6 17-5 27-9 4-19-3l3-3q12-4 10-20z",
    ],
    lines: "M14 69h42",
    spots: `${wheels(79, 3.6, 18, 30, 42, 54)}M26 41h10l5 12H26z`,
  },
  tank: {
    body: [
      "M20 61h58a12 12 0 0 1 0 24H20a12 12 0 0 1 0-24z",
      "m9 63 6-13h62l12 13z",
      "m24 52 3-17q1-4 6-4h20q5 0 8 6l5 15z",
      "M58 35.5h28V34h7v10h-7v-1.5H58z",
      "M34 25h14v8H34z",
    ],
    lines: "M14 62h70M27 50h36",
    spots: wheels(73.5, 5, 21, 35, 49, 63, 77),
  },
  sniper: {
    body: [
      disc(33, 22, 11),
      "M20 37q9-7 22-2l3 27-26 6q-4-16 1-31z",
      "m20 58 33-2q8 0 8 8v17h7v7H49V70l-7 1-1 11q-1 6-7 6H9v-9h17l-7-11z",
      "m36 33 30-1v-1h28v4.5H70l-2 4-22 3z",
      "M48 23h18v5.5h-6V33h-6v-4.5h-6z",
      "m34 40 14 6 10-9 5 5-13 14-19-7z",
    ],
    lines: "m28 42 4 7 16 6M25 20h17",
  },
  infantry: {
    body: [
      "M27 87v-6q0-11 11-13l7-2h10l7 2q11 2 11 13v6z",
      "M38 48h24v7q-1 13-12 13T38 55z",
      "M31 45q0-22 19-22t19 22l4 5q-23 4-46 0z",
    ],
    lines: "M34 45q16 3 32 0M42 67q8 7 16 0",
  },
};

/** A piece that a designer added, which carries its letter. */
export const SHIELD: Silhouette = { body: ["M50 12q14 9 30 9v28Q80 76 50 90 20 76 20 49V21q16 0 30-9z"] };
