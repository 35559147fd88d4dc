// The engine's lines for the position shown, and its review of a whole game.

import { mayMove } from "./board.js";
import { changeDetector, find, make } from "./dom.js";
import { lineTo, play, turnAt } from "./game.js";
import { figurine } from "./moves.js";
import { formatScore, scoreOf } from "./score.js";
import { Seat } from "./seat.js";
import { engineCalled, redraw, setup, shown, state, update, watch } from "./store.js";
import { weightsFor } from "./weights.js";

const REVIEW_MILLISECONDS = 100;
const SHOWN_PLIES = 10;

const analyst = new Seat("analysis");
const reviewer = new Seat("review");
/** @type {{id: string, cursor: number} | undefined} The position that a review has reached. */
let review;

/**
 * An order for the chosen engine, with the sliders' weights.
 * @param {number} cursor
 * @param {number} milliseconds
 * @returns {Order}
 */
export function consult(cursor, milliseconds, lineCount = 1) {
  const engine = engineCalled(state.analyst);
  const options = weightsFor(engine);
  for (const [name, wanted] of Object.entries({ MultiPV: lineCount, Threads: state.threads })) {
    const most = engine.options.find((option) => option.name === name)?.max;
    if (most) options[name] = Math.min(wanted, most);
  }
  return { game: state.id, engine: engine.name, options, line: lineTo(cursor), milliseconds };
}

/**
 * Keeps the score of a position for the graph.
 * @param {number} cursor
 * @param {Variation} variation
 */
function record(cursor, variation) {
  const ply = state.game.plies[cursor - 1];
  if (ply && variation.rank === 1) ply.score = scoreOf(variation.opinion, turnAt(cursor));
}

function analyse() {
  const { analysing, cursor, analysisTime, lineCount } = state;
  if (shown.variations.length > (analysing ? lineCount : 0)) {
    shown.variations = shown.variations.slice(0, analysing ? lineCount : 0);
    redraw();
  }
  analyst.want(analysing && shown.current ? consult(cursor, analysisTime, lineCount) : null, (event) => {
    if (event.type === "best") update();
    if (event.type !== "line") return;
    const others = shown.variations.filter(({ rank }) => rank !== event.rank);
    shown.variations = [...others, event].sort((a, b) => a.rank - b.rank);
    record(cursor, event);
    redraw();
  });
}

function continueReview() {
  if (review && (review.id !== state.id || review.cursor > state.game.plies.length)) review = undefined;
  if (!review) return reviewer.want(null);
  const { cursor } = review;
  reviewer.want(consult(cursor, REVIEW_MILLISECONDS), (event) => event.type === "line" && record(cursor, event));
  if (reviewer.busy) return;
  review = reviewer.failed ? undefined : { ...review, cursor: cursor + 1 };
  update();
}

/**
 * Rows are kept and refilled, so that a new report cannot swallow a click.
 * @param {number} index
 */
function makeRow(index) {
  const onclick = () => {
    const first = shown.variations[index]?.steps[0];
    if (first && mayMove()) play(first);
  };
  return make("button", { className: "variation", onclick }, make("b"), make("div"));
}

function listVariations() {
  const { variations, view } = shown;
  const lines = find("lines");
  if (variations.length === 0) {
    const text = state.analysing ? (view.verdict?.text ?? "") : "Switch on the analysis to see the engine's best lines.";
    return lines.replaceChildren(make("p", { className: "empty" }, text));
  }
  if (lines.querySelectorAll("button").length !== variations.length) {
    lines.replaceChildren(...variations.map((_, index) => makeRow(index)));
  }
  variations.forEach((variation, index) => {
    const [score, moves] = lines.children[index].children;
    const steps = variation.steps.slice(0, SHOWN_PLIES);
    lines.children[index].classList.toggle("unsure", !variation.exact || variation.depth < variations[0].depth);
    score.textContent = formatScore(scoreOf(variation.opinion, view.turn));
    moves.replaceChildren(...steps.map(({ text }, ply) => make("span", {}, ...figurine(text, (view.turn + ply) % 2))));
  });
}

const toggle = find("analyse", HTMLInputElement);
toggle.onchange = () => update({ analysing: toggle.checked });

const engines = find("analyst", HTMLSelectElement);
engines.append(...setup.engines.map(({ name }) => new Option(name, name)));
engines.value = engineCalled(state.analyst).name;
engines.hidden = setup.engines.length === 1;
engines.onchange = () => update({ analyst: engines.value });

for (let count = 2; count <= navigator.hardwareConcurrency; count++) {
  find("threads").append(new Option(`${count} cores`, String(count)));
}

const MENUS = /** @type {const} */ ([["line-count", "lineCount"], ["analysis-time", "analysisTime"], ["threads", "threads"]]);
for (const [id, key] of MENUS) {
  const select = find(id, HTMLSelectElement);
  select.value = String(state[key]);
  select.onchange = () => update({ [key]: Number(select.value) });
}

const reviewButton = find("review", HTMLButtonElement);
reviewButton.onclick = () => {
  review = review ? undefined : { id: state.id, cursor: 1 };
  // The graph is to show the review, not the players' opinions.
  for (const ply of state.game.plies) delete ply.opinion;
  redraw();
};

const linesChanged = changeDetector();
watch(() => {
  analyse();
  continueReview();
  const [best] = shown.variations;
  const plies = state.game.plies.length;
  toggle.checked = state.analysing;
  reviewButton.disabled = plies === 0;
  reviewButton.textContent = review ? `Stop ${Math.floor((100 * (review.cursor - 1)) / plies)} %` : "Review";
  if (!linesChanged(shown.variations, state.analysing)) return;
  const speed = best?.speed ? ` · ${Math.round(best.speed / 1000).toLocaleString("en")} kn/s` : "";
  find("depth").textContent = best ? `Depth ${best.depth}${speed}` : "";
  listVariations();
});
