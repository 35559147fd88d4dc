// Finding games in a file by player, colour, result or number.

/** @typedef {(row: GameRow, side: number) => boolean} Test About the player on `side`. */

const WINS = ["1-0", "0-1"];
/** @type {[RegExp, Test][]} */
const KEYWORDS = [
  [/^(wins?|won)$/, (row, side) => row[2] === WINS[side]],
  [/^(loss(es)?|lost|loses)$/, (row, side) => row[2] === WINS[1 - side]],
  [/^(draw[sn]?|drew|=|1\/2|½|½-½)$/, (row) => row[2] === "1/2-1/2"],
  [/^(white|gold)$/, (_, side) => side === 0],
  [/^(black|scarlet)$/, (_, side) => side === 1],
  [/^as$/, () => true],
];

/**
 * The indices of the games that fit. The first name is the player whose wins, losses or colour are meant.
 * @param {GameRow[]} rows
 * @param {string} text
 */
export function filterGames(rows, text) {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const keyword = (/** @type {string} */ word) => KEYWORDS.find(([pattern]) => pattern.test(word))?.[1];
  const tests = words.flatMap((word) => keyword(word) ?? []);
  const names = words.filter((word) => !keyword(word));
  const phrase = words.join(" ");
  // A player may be called Goldberg or White, and is found by that, too.
  const isName =
    tests.length > 0 && rows.some((row) => [row[0], row[1]].some((name) => name.toLowerCase().includes(phrase)));
  return [...rows.keys()].filter((index) => {
    const row = rows[index];
    const players = [row[0].toLowerCase(), row[1].toLowerCase()];
    if (isName) return players.some((name) => name.includes(phrase));
    const fits = (/** @type {string} */ word, /** @type {string[]} */ among) =>
      word === `${index + 1}` || word === row[2] || among.some((name) => name.includes(word));
    const holds = (/** @type {number} */ side) =>
      tests.every((test) => test(row, side)) &&
      names.every((word, place) => fits(word, place ? players : [players[side]]));
    return holds(0) || holds(1);
  });
}
