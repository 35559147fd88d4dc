// Carries over what the page of version 0.1.0 stored: for each variant a flat game, perhaps the game
// that it branched from, the settings and an open file. Its storage is left as it is.

import { gameOf } from "./game.js";
import { MATE } from "./score.js";
import { recall } from "./settings.js";

/**
 * @typedef {{code: string, text: string, comments: string[], score?: number, opinion?: {centipawns?: number, mate?: number}}} Ply
 * @typedef {{origin: Opening, tags: Record<string, string>, plies: Ply[]}} FlatGame
 */

const CARRIED = "dragonfish/2/carried";
const SETTINGS = [
  "flipped",
  "paused",
  "moveTime",
  "analysing",
  "analyst",
  "lineCount",
  "analysisTime",
  "threads",
  "theme",
];

/** @param {Ply} ply @param {number} mover */
function opinionOf({ opinion }, mover) {
  if (!opinion) return undefined;
  const { centipawns = 0, mate } = opinion;
  const own = mate === undefined ? centipawns : mate > 0 ? MATE - mate + 1 : -MATE - mate;
  return mover === 0 ? own : -own;
}

/** @param {FlatGame} game @param {(string | undefined)[]} engines The names of those that played it. @returns {Row[]} */
function rowsOf({ origin, tags, plies }, engines) {
  const rows = plies.map((ply, parent) => {
    const [{ code, text, comments, score }, mover] = [ply, (origin.turn + parent) % 2];
    const final = "Result" in tags && parent === plies.length - 1;
    return { code, text, comments, score, opinion: opinionOf(ply, mover), by: engines[mover], final, parent };
  });
  return [{ code: "", text: "", parent: 0 }, ...rows];
}

/** @param {string} variant @param {any} state */
function convert(variant, state) {
  /** @type {FlatGame} */
  const main = state.trunk?.game ?? state.game;
  /** @type {(Player | null)[]} */
  const players = [0, 1].map((side) => (state.automatic[side] ? state.players[side] : null));
  const names = ["White", "Black"];
  const engines = names.map((name, side) => (players[side] ? main.tags[name] : undefined));
  const tags = Object.entries(main.tags).filter(([name]) => !engines[names.indexOf(name)]);
  const game = gameOf(
    { variant, origin: main.origin, tags, rows: rowsOf(main, engines) },
    { players, live: players.some(Boolean) },
  );
  const paths = game.tree.merge(rowsOf(state.game, engines));
  game.head = paths.at(-1) ?? "";
  game.kept = game.tree.root.children.length > 0;
  return { game, path: paths[state.cursor] ?? "" };
}

/**
 * Stores each old game once, and gives the settings with which the page goes on where the old one was.
 * @param {Setup} setup
 * @param {import("./archive.js").Archive} archive
 * @returns {Promise<Partial<Settings>>}
 */
export async function carryOver(setup, archive) {
  /** @type {string[]} */
  const carried = recall("localStorage", CARRIED) ?? [];
  /** @type {Partial<Settings>} */
  const settings = {};
  const preferred = setup.variant ?? setup.variants[0].name;
  const variants = setup.variants.toSorted((a, b) => Number(a.name === preferred) - Number(b.name === preferred));
  for (const { name: variant } of variants) {
    // A tab's own game is the one that it showed, so it comes last.
    for (const storage of /** @type {const} */ (["localStorage", "sessionStorage"])) {
      const state = recall(storage, `dragonfish/1/${variant}`);
      const stamp = `${state?.id}/${state?.game?.plies?.length}`;
      if (!state?.game || carried.includes(stamp)) continue;
      const { game, path } = convert(variant, state);
      await archive.save(game);
      const file = state.library && (await (await caches.open("dragonfish-1")).match(state.library.key))?.blob();
      if (file) await archive.shelve((settings.file = `${Date.now()}`), await file);
      const screen = game.live ? "play" : "analyse";
      const weights = { ...settings.weights, ...state.weights };
      Object.assign(
        settings,
        Object.fromEntries(SETTINGS.filter((key) => key in state).map((key) => [key, state[key]])),
      );
      Object.assign(settings, { game: game.id, path, screen, weights, opponent: state.players[1] });
      carried.push(stamp);
      localStorage.setItem(CARRIED, JSON.stringify(carried));
    }
  }
  return settings;
}
