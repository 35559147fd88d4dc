// A score is one number, in centipawns for the side that moves first. Mates lie just inside ±MATE.

const MATE = 1e6;
const LONGEST_MATE = 1e4;
/** The lead, in centipawns, that fills about three quarters of the bar. */
const SCALE = 600;

/**
 * @param {number} value For `side`.
 * @param {number} side
 */
export function forFirstSide(value, side) {
  return side === 0 ? value : -value;
}

/**
 * @param {Pick<Variation, "cp" | "mate">} report
 * @param {number} turn The side for which the engine spoke.
 */
export function scoreOf({ cp, mate }, turn) {
  return forFirstSide(mate === null ? (cp ?? 0) : (mate > 0 ? MATE : -MATE) - mate, turn);
}

/** @param {NonNullable<View["verdict"]>} verdict */
export function finalScore({ winner }) {
  return winner === null ? 0 : forFirstSide(MATE, winner);
}

/**
 * The score in a runner's comment, such as `+0.25/8 0.021s`, where `+M3` counts plies.
 * @param {string} comment
 * @param {number} mover
 */
export function scoreInComment(comment, mover) {
  const [, sign, mate, size] = /^([+-]?)(M?)(\d+(?:\.\d+)?)\/\d/.exec(comment) ?? [];
  if (!size) return undefined;
  const value = mate ? MATE - Math.floor(Number(size) / 2) : Math.round(100 * Number(size));
  return forFirstSide(sign === "-" ? -value : value, mover);
}

/** @param {number} score */
export function formatScore(score) {
  const size = Math.abs(score);
  const sign = score < 0 ? "−" : "+";
  if (size === MATE) return "#";
  if (size > MATE - LONGEST_MATE) return `#${score < 0 ? sign : ""}${MATE - size}`;
  return Math.round(size) === 0 ? "0.00" : sign + (size / 100).toFixed(2);
}

/**
 * The first side's share of the bar, from 0 to 1.
 * @param {number} score
 */
export function share(score) {
  return 1 / (1 + Math.exp(-score / SCALE));
}
