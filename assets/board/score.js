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
 * @param {Opinion} opinion
 * @param {number} turn The side for which the engine spoke.
 */
export function scoreOf(opinion, turn) {
  const value = "mate" in opinion ? (opinion.mate > 0 ? MATE : -MATE) - opinion.mate : opinion.centipawns;
  return forFirstSide(value, turn);
}

/**
 * What the mover thought of the position after its move, by when its own mate is one move nearer.
 * @param {Ply} ply
 * @param {number} mover
 */
export function moverScore({ opinion }, mover) {
  if (!opinion) return undefined;
  return scoreOf(opinion, mover) + ("mate" in opinion && opinion.mate > 0 ? forFirstSide(1, mover) : 0);
}

/** @param {NonNullable<View["verdict"]>} verdict */
export function finalScore({ winner }) {
  return winner === null ? 0 : forFirstSide(MATE, winner);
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
