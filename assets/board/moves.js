// The list of moves.

import { changeDetector, drawing, find, make, makeCurrent } from "./dom.js";
import { goTo, restoreTrunk, turnAt } from "./game.js";
import { layout, shown, state, update, watch } from "./store.js";

const list = find("moves");

/** @type {{ply: Ply, button: HTMLElement, nodes: HTMLElement[]}[]} */
const entries = [];
const footer = make("div");

/**
 * A move with its piece's picture in place of the letter.
 * @param {string} text
 * @param {number} side
 */
export function figurine(text, side) {
  return layout.kinds.some((kind) => kind.letter === text[0]) ? [drawing(text[0], side), text.slice(1)] : [text];
}

/**
 * @param {Ply} ply
 * @param {number} index
 */
function entry(ply, index) {
  const { origin } = state.game;
  const side = turnAt(index);
  const properties = { className: "move", ariaLabel: ply.text, onclick: () => goTo(index + 1) };
  const button = make("button", properties, ...figurine(ply.text, side));
  const number = make("span", { className: "number" }, String(origin.number + ((origin.turn + index) >> 1)));
  const nodes = side === 0 ? [number, button] : index === 0 ? [number, make("span"), button] : [button];
  return { ply, button, nodes };
}

/** Keeps the entries that still hold, so that a move costs little however long the game is. */
function rebuild() {
  const { plies } = state.game;
  const stale = entries.findIndex(({ ply }, index) => ply !== plies[index]);
  for (const { nodes } of stale < 0 ? [] : entries.splice(stale)) nodes.forEach((node) => node.remove());
  for (let index = entries.length; index < plies.length; index++) {
    entries.push(entry(plies[index], index));
    footer.before(...entries[index].nodes);
  }
}

list.append(footer);
find("restore").onclick = restoreTrunk;
find("keep").onclick = () => update({ trunk: null });

const changed = changeDetector();
watch(() => {
  const { game, cursor, trunk } = state;
  find("variation").hidden = !trunk;
  if (!changed(game, cursor, shown.view)) return;
  rebuild();
  const stated = game.tags.Result === "*" ? undefined : game.tags.Result;
  const result = stated ?? (shown.current && cursor === game.plies.length ? shown.view.verdict?.result : "");
  footer.className = game.plies.length === 0 ? "empty" : "result";
  footer.textContent = game.plies.length === 0 ? "Click or drag a piece to move it." : (result ?? "");
  footer.hidden = !footer.textContent;
  find("comment").textContent = game.plies[cursor - 1]?.comments.join(" · ") ?? "";
  if (cursor === 0) list.scrollTop = 0;
  makeCurrent(list, entries[cursor - 1]?.button);
});
