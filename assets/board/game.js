// The game: its moves, the cursor among them, and the position that the server makes of them.

import { ask } from "./api.js";
import { changeDetector } from "./dom.js";
import { describe, notify } from "./notice.js";
import { finalScore } from "./score.js";
import { redraw, shown, state, update } from "./store.js";

/** The tags that stop being true when the moves change. */
const OUTCOME_TAGS = ["Result", "Termination", "PlyCount", "GameId"];
export const NAME_TAGS = ["White", "Black"];

/**
 * The game up to a ply.
 * @returns {Line}
 */
export function lineTo(cursor = state.cursor) {
  return { fen: state.game.origin.fen, moves: state.game.plies.slice(0, cursor).map((ply) => ply.code) };
}

/**
 * The side to move after so many plies.
 * @param {number} cursor
 */
export function turnAt(cursor, game = state.game) {
  return (game.origin.turn + cursor) % 2;
}

/** @param {number} cursor */
export function goTo(cursor) {
  moveCursor({ cursor: Math.max(0, Math.min(cursor, state.game.plies.length)) });
}

/**
 * Puts another game on the board.
 * @param {Game} game
 * @param {Partial<State>} changes
 */
export function begin(game, changes = {}) {
  moveCursor({ id: crypto.randomUUID(), game, trunk: null, cursor: 0, ...changes });
}

/**
 * Plays a move after `at` plies. If that departs from the game, the game is kept as the trunk.
 * @param {Step} step
 * @param {{at?: number, opinion?: Opinion}} details
 */
export function play(step, { at = state.cursor, opinion } = {}) {
  const { code, text } = step;
  const { plies } = state.game;
  if (state.cursor === at && shown.current) preview(step);
  const cursor = state.cursor === at ? at + 1 : state.cursor;
  if (plies[at]?.code === code) goTo(cursor);
  else revise([...plies.slice(0, at), { code, text, comments: [], opinion }], cursor, at < plies.length);
}

/**
 * Moves the piece at once. The rules' own view follows, with promotion, check and the like.
 * @param {Route} route
 */
function preview(route) {
  const figures = shown.view.figures
    .filter(({ square }) => square !== route.to)
    .map((figure) => (figure.square === route.from && !route.afar ? { ...figure, square: route.to } : figure));
  Object.assign(shown, { view: { ...shown.view, figures, last: route, changed: [] }, selected: undefined, variations: [] });
}

/** Takes back the last move, and the one before it if that makes it a person's turn. */
export function undo() {
  const { game, automatic } = state;
  let length = game.plies.length - 1;
  if (length < 0) return;
  if (length > 0 && automatic[turnAt(length)] && !automatic[turnAt(length - 1)]) length -= 1;
  state.paused ||= automatic.every(Boolean);
  revise(game.plies.slice(0, length), length, false);
}

/** Makes the position shown the end of the line, so that play goes on from it. */
export function branchHere() {
  const { game, cursor } = state;
  if (cursor < game.plies.length) revise(game.plies.slice(0, cursor), cursor, true);
}

/** Leaves a variation for the game that it came from. */
export function restoreTrunk() {
  if (state.trunk) moveCursor({ ...state.trunk, trunk: null });
}

/**
 * @param {Ply[]} plies
 * @param {number} cursor
 * @param {boolean} departs
 */
function revise(plies, cursor, departs) {
  const { game } = state;
  const trunk = state.trunk ?? (departs || "Result" in game.tags ? { game, cursor: state.cursor } : null);
  const tags = Object.fromEntries(Object.entries(game.tags).filter(([name]) => !OUTCOME_TAGS.includes(name)));
  moveCursor({ game: { ...game, tags, plies }, cursor, trunk });
}

/** @param {Partial<State>} changes */
function moveCursor(changes) {
  update(changes);
  showPosition();
}

const lineChanged = changeDetector();
let latestRequest = 0;

/** Fetches the position at the cursor, unless it is the one fetched last. */
export async function showPosition() {
  const line = lineTo();
  if (!lineChanged(JSON.stringify(line), state.id)) return;
  const request = ++latestRequest;
  const ply = state.game.plies[state.cursor - 1];
  Object.assign(shown, { current: false, hint: undefined });
  try {
    /** @type {View} */
    const view = await ask("position", line);
    if (request !== latestRequest) return;
    if (view.verdict && ply) ply.score = finalScore(view.verdict);
    Object.assign(shown, { view, current: true, selected: undefined, variations: [] });
    redraw();
  } catch (error) {
    lineChanged(undefined);
    notify(`Cannot show the position: ${describe(error)}`, showPosition);
  }
}
