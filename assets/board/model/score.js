// How scores are shown. A score is in centipawns for the side that moves first; mates lie just inside ±MATE.

export const MATE = 1e6;
const LONGEST_MATE = 1e4;

/** @param {Ruling} verdict */
export function finalScore({ winner }) {
  return winner === null ? 0 : [MATE, -MATE][winner];
}

/** @param {number} score */
export function formatScore(score) {
  const size = Math.abs(score);
  const sign = score < 0 ? "−" : "+";
  if (size === MATE) return "#";
  if (size > MATE - LONGEST_MATE) return `#${score < 0 ? sign : ""}${MATE - size}`;
  return Math.round(size) === 0 ? "0.00" : sign + (size / 100).toFixed(2);
}

/** The first side's share of a bar or graph: a lead of 100 fills three quarters. @param {number} score */
export function share(score) {
  return 1 / (1 + 3 ** (-score / 100));
}
