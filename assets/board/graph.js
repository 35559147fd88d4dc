// The score as a number, as a bar, and as a graph over the game.

import { find, shape } from "./dom.js";
import { goTo, turnAt } from "./game.js";
import { formatScore, moverScore, scoreOf, share } from "./score.js";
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

/** @param {(number | undefined)[]} scores Those after each ply, with gaps. */
function curve(scores) {
  const points = scores.map((score, index) =>
    score === undefined ? "" : `L${across(index + 1)} ${(height * (0.98 - 0.96 * share(score))).toFixed(1)}`,
  );
  const d = `M0 ${height / 2}${points.join("")}V${height / 2}`;
  return ["upper", "lower"].map((half, side) => shape("path", { d, class: `lead side-${side}`, "clip-path": `url(#${half})` }));
}

function drawGraph() {
  const { plies } = state.game;
  // Two engines may disagree, and one curve for both would zigzag.
  const ofSide = (/** @type {number} */ side) =>
    plies.map((ply, index) => (turnAt(index) === side ? (moverScore(ply, side) ?? ply.score) : undefined));
  const series = plies.some((ply) => ply.opinion) ? [0, 1].map(ofSide) : [plies.map((ply) => ply.score)];
  find("leads", SVGGElement).replaceChildren(...series.flatMap(curve));
  find("graph-cursor", SVGPathElement).setAttribute("d", `M${across(state.cursor)} 0v${height}`);
}

function drawBar() {
  const [best] = shown.variations;
  const ply = state.game.plies[state.cursor - 1];
  const score = best ? scoreOf(best.opinion, shown.view.turn) : ply && (ply.score ?? moverScore(ply, turnAt(state.cursor - 1)));
  for (const id of ["score", "bar-score"]) find(id).textContent = score === undefined ? "" : formatScore(score);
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
