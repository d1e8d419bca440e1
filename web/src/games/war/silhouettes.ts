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

const STANDARD_SILHOUETTES: Record<string, Silhouette> = {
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

/** These are for the pieces that a designer adds. */
export const FURTHER_SILHOUETTES: Record<string, Silhouette> = {
  helicopter: {
    body: [
      "M20 20h74v6H20z",
      "M53 25h8v13h-8z",
      "M37 46q4-10 16-10h11q23 3 26 22 1 13-12 13H52q-10 0-16-12z",
      "M11 46h30v15L11 54z",
      "M6 33h8l7 15-5 13H9z",
      "M50 69h5v13h-5zM70 69h5v13h-5z",
      "M39 81h42q5 0 8-5l4 3q-4 8-12 8H39z",
    ],
    lines: "M48 45v17h10",
    spots: "M65 42q16 3 19 17H65z",
  },
  drone: {
    body: [
      "m22 30 6-6 50 48-6 6z",
      "m78 30-6-6-50 48 6 6z",
      wheels(26, 15, 24, 76),
      wheels(76, 15, 24, 76),
      "M50 35q11 0 11 11v10q0 11-11 11T39 56V46q0-11 11-11z",
    ],
    lines: "m17 33 14-14M69 19l14 14M17 69l14 14M69 83l14-14",
    spots: disc(50, 47, 4.5) + wheels(26, 3.4, 24, 76) + wheels(76, 3.4, 24, 76),
  },
  airship: {
    body: [
      "M8 22h13l14 14v20L21 70H8l6-24z",
      "M43 65h30l-4 17H47z",
      "M12 46q18-24 47-24 35 2 35 24T59 70q-29 0-47-24z",
    ],
    lines: "M24 42q32-14 62-2M24 50q32 14 62 2",
    spots: wheels(76, 2.4, 52, 58, 64),
  },
  jeep: {
    body: [
      "M8 49h22l5 9h17l4-10h31q5 0 5 5v19H8z",
      "m58 50-8-23 6-2 9 25z",
      "M13 50V30q0-5 5-5h35v6H19v19z",
      wheels(74, 14, 27, 73),
    ],
    lines: wheels(74, 8.5, 27, 73),
    spots: wheels(74, 3, 27, 73) + disc(85.5, 55, 3),
  },
  truck: {
    body: ["M7 30q0-7 7-7h38q7 0 7 7v43H7z", "M58 38h19l8 14q8 1 8 7v14H58z", wheels(77, 11, 19, 42), disc(77, 77, 11)],
    lines: "M11 56h45M24 28v23M42 28v23M60 42v26",
    spots: `${wheels(77, 4.5, 19, 42, 77)}M66 43h8l5 10H66z`,
  },
  boat: {
    body: [
      "M6 62h56l32-5-16 28H16z",
      "M22 46h36l5 17H20z",
      "M30 33h21l3 14H30z",
      "M36 12h4l16 6-15 6v10h-5z",
      "m67 61 1-10h6l13-8 3 5-11 7v5z",
    ],
    lines: "M19 76q5-6 11 0t11 0 11 0 11 0 11 0",
    spots: wheels(55, 3, 30, 41, 52),
  },
  horse: {
    body: [
      "M22 79q-4-42 21-58l3-12 9 10q9 2 13 11l17 20q3 7-3 11-5 3-10-1l-9-6q-5 2-9-2 0 12 16 27z",
      "M17 88v-6q0-4 4-4h51q4 0 4 4v6z",
    ],
    lines: "M30 70q-1-28 15-41M25 79h43",
    spots: disc(60, 34, 3.4) + disc(79, 53, 2),
  },
  mortar: {
    body: [
      "m21 74 29-55 17 9-29 54z",
      "m47 18 4-7 23 12-4 7z",
      "m50 47 5-4 28 40h7v5H73l2-4z",
      "m47 52 6-1 9 37h-7z",
      "M9 88v-4l9-9h23l8 9v4z",
    ],
    lines: "m50 23 14 7M39 46l14 7M19 79h21",
  },
  mine: {
    body: ["M46 9h8v84h-8zM8 47h84v8H8z", "m17 24 6-6 60 60-6 6z", "m83 24-6-6-60 60 6 6z", disc(50, 51, 29)],
    lines: "M25 55q25 10 50 0M33 44q3-11 14-13",
    spots: wheels(67, 2.6, 38, 62) + disc(50, 70, 2.6),
  },
  bunker: {
    body: ["M8 88V74h84v14z", "M14 76V60q0-30 36-30t36 30v16z", "M41 22h18v11H41z"],
    lines: "M13 75h74M30 75v9M50 75v9M70 75v9",
    spots: "M28 50h44l3 11H25z",
  },
  binoculars: {
    body: [
      "M24 17h16v12H24zM60 17h16v12H60z",
      "m10 62 10-35h24l2 37z",
      "M90 62 80 27H56l-2 37z",
      "M42 34h16v18H42z",
      wheels(68, 19, 28, 72),
    ],
    lines: "M24 32h16M60 32h16",
    spots: wheels(68, 11.5, 28, 72),
  },
  flag: {
    body: [
      "M22 16h7v66h-7z",
      disc(25.5, 13, 5.5),
      "M12 88v-3q0-6 8-6h11q8 0 8 6v3z",
      "M28 20q15-7 29 0t31-1L77 39l11 17q-17 8-31 1t-29 0z",
    ],
    lines: "M30 24v29",
    spots: "m52 28 2.9 6.6 7.2.7-5.4 4.7 1.6 7-6.3-3.6-6.3 3.6 1.6-7-5.4-4.7 7.2-.7z",
  },
};

/** The silhouettes, by their words in a rule file. Go lists those in rules/silhouettes.go. */
export const SILHOUETTES = { ...STANDARD_SILHOUETTES, ...FURTHER_SILHOUETTES };

/** The silhouette of a piece that has no other. It carries the piece's letter. */
export const SHIELD: Silhouette = { body: ["M50 12q14 9 30 9v28Q80 76 50 90 20 76 20 49V21q16 0 30-9z"] };
