// Games for the scenarios.

/** The fastest mate. */
export const MATE = "1. R3g1-3d4 R3g8x3a2 2. R3d4x3g7# 1-0";
/** Eleven plies of Warriors. */
export const ELEVEN = [..."abcdef"].flatMap((file) => [`W2${file}2-2${file}3`, `W2${file}7-2${file}6`]).slice(0, 11);

export function pgnOf(moves, tags = {}, result = "*") {
  const head = Object.entries({ ...tags, Result: result }).map(([name, value]) => `[${name} "${value}"]\n`);
  return `${head.join("")}\n${moves.map((move, ply) => (ply % 2 ? move : `${ply / 2 + 1}. ${move}`)).join(" ")} ${result}\n\n`;
}

/** A game with 1,000 variations. */
export function bushyGame() {
  const hops = [
    ["U2b1-2c3", "U2b8-2c6"],
    ["U2c3-2b1", "U2c6-2b8"],
  ];
  const asides = [..."defgh"].map((file) => [
    `W2${file}2-2${file}3 W2l7-2l6 {note}`,
    `W2${file}7-2${file}6 W2l2-2l3 {note}`,
  ]);
  const moves = Array.from({ length: 200 }, (_, ply) =>
    [hops[(ply >> 1) % 2][ply % 2], ...asides.map((pair) => `(${pair[ply % 2]})`)].join(" "),
  );
  return pgnOf(moves);
}
