// The page's state, which outlives a reload, and the signal that it has changed.

import { ask } from "./api.js";
import { notify } from "./notice.js";

/** @type {[Setup, View]} */
const [setup, start] = await Promise.all([ask("setup"), ask("position")]);
export { setup, start };
export const { layout } = setup;

/** The number is the version of the format. */
const KEY = `dragonfish/1/${setup.variant}`;
/** The agent whose weights are those of the sliders. No file can have this name. */
export const SLIDERS = "/sliders";

/**
 * A game without moves.
 * @param {Opening} origin
 * @returns {Game}
 */
export function gameFrom({ fen, turn, number }) {
  const today = new Date();
  const parts = [today.getFullYear(), today.getMonth() + 1, today.getDate()];
  const date = parts.map((part) => String(part).padStart(2, "0")).join(".");
  return { origin: { fen, turn, number }, tags: { Date: date }, plies: [] };
}

/**
 * The engine of this name, or the first if the server no longer has it.
 * @param {string} name
 */
export function engineCalled(name) {
  return setup.engines.find((engine) => engine.name === name) ?? setup.engines[0];
}

/** @returns {Partial<State>} What this tab stored, or else what any tab stored last. */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @type {State} */
export const state = {
  id: crypto.randomUUID(),
  game: gameFrom(start),
  trunk: null,
  cursor: 0,
  flipped: false,
  automatic: [false, true],
  players: [0, 1].map(() => ({ engine: "", agent: "", skill: 3 })),
  moveTime: 1000,
  paused: false,
  analysing: false,
  analyst: "",
  lineCount: 3,
  analysisTime: 10000,
  threads: 1,
  weights: {},
  tab: "guide",
  theme: "",
  library: null,
  ...stored(),
};

/** What lasts no longer than the position shown. */
export const shown = {
  view: start,
  /** Whether `view` is the position at the cursor; the server may not have answered yet. */
  current: false,
  /** @type {Figure | undefined} */
  selected: undefined,
  /** @type {Step | undefined} */
  hint: undefined,
  /** @type {Variation[]} */
  variations: [],
};

/** @type {(() => void)[]} */
const watchers = [];
let due = false;
let unsaved = false;

/** @param {() => void} watcher Brings a part of the page up to date. */
export function watch(watcher) {
  watchers.push(watcher);
}

/** Runs the watchers, once for all the changes made in this task. */
export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    for (const watcher of watchers) watcher();
  });
}

/** @param {Partial<State>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  redraw();
  try {
    const text = JSON.stringify(state);
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, text);
  } catch {
    if (!unsaved) notify("The browser refuses to store this game. Save it as PGN before you reload.");
    unsaved = true;
  }
}
