// A game: its tree of moves, and what follows from that for its names and result.

import { Tree } from "./tree.js";

const NAME_TAGS = ["White", "Black"];
/** The tags that are true only of the line with which the game ended. */
const OUTCOME_TAGS = ["result", "termination", "plycount", "gameid"];

/** `crypto.randomUUID` is missing on a host without HTTPS. */
export function freshId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}

/** A game to be studied. @param {Score} score @param {Partial<Game>} details @returns {Game} */
export function gameOf({ variant, origin: { fen, turn, number }, tags, rows }, details = {}) {
  const tree = new Tree(rows);
  const blank = { cuts: [], players: [null, null], control: null, live: false, kept: true };
  return { id: freshId(), variant, origin: { fen, turn, number }, tags, tree, head: tree.end(), ...blank, ...details };
}

/** A game without moves, to be played here. @param {string} variant @param {Opening} origin @param {Partial<Game>} details */
export function newGame(variant, origin, details = {}) {
  const today = new Date();
  const parts = [today.getFullYear(), today.getMonth() + 1, today.getDate()];
  const date = parts.map((part) => String(part).padStart(2, "0")).join(".");
  const game = gameOf({ variant, origin, tags: [["Date", date]], rows: [] }, { live: true, kept: false, ...details });
  if (game.control) setTag(game, "TimeControl", `${game.control.base / 1000}+${game.control.increment / 1000}`);
  return game;
}

/** @param {Game} game @param {string} name */
export function tag({ tags }, name) {
  return tags.find(([found]) => found.toLowerCase() === name.toLowerCase())?.[1];
}

/** @param {Pick<Game, "tags">} game @param {string} name @param {string} value */
export function setTag({ tags }, name, value) {
  const pair = tags.find(([found]) => found.toLowerCase() === name.toLowerCase());
  if (pair) pair[1] = value;
  else tags.push([name, value]);
}

/** The side to move after so many plies. @param {{origin: Opening}} game @param {number} plies */
export function turnAt({ origin }, plies) {
  return (origin.turn + plies) % 2;
}

/** The number of the move that makes a game this long, as in `7.` or `7…`. @param {Opening} origin @param {number} plies */
export function numberAt({ turn, number }, plies) {
  return `${number + ((turn + plies - 1) >> 1)}${(turn + plies) % 2 ? "." : "…"}`;
}

/** @param {Game} game @param {Path} path @returns {Line} */
export function lineTo({ variant, origin, tree }, path) {
  return {
    variant,
    fen: origin.fen,
    moves: tree
      .along(path)
      .slice(1)
      .map(({ code }) => code),
  };
}

/** The result at a node, if the game is over there. @param {Game} game @param {TreeNode} node */
export function resultAt(game, node) {
  const stated = node.final ? tag(game, "Result") : undefined;
  return stated && stated !== "*" ? stated : node.verdict?.result;
}

/** The names for PGN. In a game played here, they are those of whoever made its moves. @param {Game} game */
export function namesOf(game) {
  const moves = game.live ? game.tree.along(game.tree.end()).slice(1) : [];
  return NAME_TAGS.map((name, side) => {
    const stated = tag(game, name) ?? "?";
    const person = stated === "?" && moves.some(({ by }) => by) ? "Player" : stated;
    const movers = new Set(moves.filter((_, ply) => turnAt(game, ply) === side).map(({ by }) => by ?? person));
    return [...movers].join(" / ") || stated;
  });
}

/** The game as PGN is to have it. @param {Game} game @returns {Score} */
export function scoreOf(game) {
  const { variant, origin, tree } = game;
  const stands = tree.at(tree.end()).final;
  const tags = structuredClone(game.tags).filter(([name]) => stands || !OUTCOME_TAGS.includes(name.toLowerCase()));
  namesOf(game).forEach((name, side) => setTag({ tags }, NAME_TAGS[side], name));
  return { variant, origin, tags, rows: tree.rows() };
}

/** The side of the one person at this board, if the other is an engine or plays by link. @param {Game} game */
export function ownSide({ players, side }) {
  return players.filter(Boolean).length === 1 ? players.indexOf(null) : side;
}

/** Whether a game is played against an engine, by link or by the clock, so that analysis must not add to it. @param {Game} game */
export function isContest({ live, players, thread, control }) {
  return live && Boolean(players.some(Boolean) || thread || control);
}

/** What the links of a game have in common. @param {Game} game */
export function threadOf({ thread, id }) {
  return thread ?? id.replace(/\W/g, "");
}

/** @param {Game} game @returns {Summary} */
export function summaryOf(game) {
  const { id, variant, kept, tree } = game;
  const end = tree.end();
  const result = resultAt(game, tree.at(end)) ?? "*";
  return {
    id,
    variant,
    kept,
    thread: threadOf(game),
    result,
    names: namesOf(game),
    plies: end.length,
    updated: Date.now(),
  };
}
