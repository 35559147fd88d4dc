// The score as a number, as a bar, and as a graph over the game.

import { find, shape } from "./dom.js";
import { goTo } from "./game.js";
import { formatScore, scoreOf, share } from "./score.js";
import { shown, state, watch } from "./store.js";

const graph = find("graph", SVGSVGElement);
const { width, height } = graph.viewBox.baseVal;

/** The plies across the graph. A short game does not fill it. */
function span() {
  return Math.max(state.game.plies.length, 20);
}

/** @param {number} cursor */
function across(cursor) {
  return ((cursor * width) / span()).toFixed(1);
}

/**
 * The scores after one side's moves. Two engines may disagree, and one curve for both would zigzag.
 * @param {number} parity
 */
function curve(parity) {
  const point = (/** @type {Ply} */ { score }, /** @type {number} */ index) =>
    score === undefined || index % 2 !== parity
      ? ""
      : `L${across(index + 1)} ${(height * (0.98 - 0.96 * share(score))).toFixed(1)}`;
  const d = `M0 ${height / 2}${state.game.plies.map(point).join("")}V${height / 2}`;
  return ["upper", "lower"].map((half, side) => shape("path", { d, class: `lead side-${side}`, "clip-path": `url(#${half})` }));
}

function drawGraph() {
  find("leads", SVGGElement).replaceChildren(...curve(0), ...curve(1));
  find("graph-cursor", SVGPathElement).setAttribute("d", `M${across(state.cursor)} 0v${height}`);
}

function drawBar() {
  const [best] = shown.variations;
  const score = best ? scoreOf(best, shown.view.turn) : state.game.plies[state.cursor - 1]?.score;
  find("score").textContent = score === undefined ? "" : formatScore(score);
  find("bar").classList.toggle("unknown", score === undefined && !state.analysing);
  // While the first report is awaited, the bar stays where it was.
  if (score !== undefined || !state.analysing) find("bar-fill").style.width = `${100 * share(score ?? 0)}%`;
}

/** @param {PointerEvent} event */
function scrub({ buttons, clientX }) {
  const frame = graph.getBoundingClientRect();
  if (buttons === 1) goTo(Math.round(((clientX - frame.x) / frame.width) * span()));
}

graph.onpointerdown = scrub;
graph.onpointermove = scrub;
watch(() => {
  drawGraph();
  drawBar();
});
