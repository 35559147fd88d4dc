// The scores along the line shown. Each source has a curve of its own, with gaps where it has no score.

import { box, changeDetector, make, shape } from "../dom.js";
import { namesOf, numberAt, turnAt } from "../model/game.js";
import { finalScore, formatScore, share } from "../model/score.js";

const MARGIN = { left: 28, right: 8, top: 15, bottom: 16 };
const TICKS = [200, 100, 0, -100, -200];
/** A short game does not fill the graph. */
const LEAST_PLIES = 12;

/** @typedef {{name: string, className: string, stride: number, scores: (number | undefined)[]}} Series */

/** @param {App} app @param {TreeNode[]} nodes @returns {Series[]} */
function seriesOf(app, nodes) {
  const { game } = app.study;
  const players = namesOf(game).map((name, side) => {
    const scores = nodes.map(({ opinion }, plies) => (turnAt(game, plies) === side ? undefined : opinion));
    return {
      name: name === "?" ? app.gameLayout.sides[side] : name,
      className: `player side-${side}`,
      stride: 2,
      scores,
    };
  });
  // PGN has no score for a finished game, so the result takes its place in a curve that has come that far.
  const scores = nodes.map(
    ({ score, verdict }, plies) =>
      score ?? (verdict && nodes[plies - 1]?.score !== undefined ? finalScore(verdict) : undefined),
  );
  return [{ name: "Review", className: "review", stride: 1, scores }, ...players].filter((series) =>
    series.scores.some((score) => score !== undefined),
  );
}

/** The stretches without a gap, as plies. @param {Series} series */
function runsOf({ scores, stride }) {
  /** @type {number[][]} */
  const runs = [];
  scores.forEach((score, plies) => {
    if (score === undefined) return;
    if (runs.at(-1)?.at(-1) === plies - stride) runs.at(-1)?.push(plies);
    else runs.push([plies]);
  });
  return runs;
}

/** @param {App} app @returns {Panel} */
export function createGraph(app) {
  const { study } = app;
  const [svg, legend, tip] = [
    shape("svg", { id: "graph", role: "img", "aria-label": "The score after each move" }),
    box("legend"),
    box("tip"),
  ];
  const [element, cursor] = [box("graph", svg, legend, tip), shape("path", { class: "cursor" })];
  const changed = changeDetector();
  let [width, height, end] = [0, 0, ""];
  /** @type {Series[]} */
  let series = [];
  const span = () => Math.max(end.length, LEAST_PLIES);
  const x = (/** @type {number} */ plies) => MARGIN.left + (plies / span()) * (width - MARGIN.left - MARGIN.right);
  const y = (/** @type {number} */ score) => MARGIN.top + (1 - share(score)) * (height - MARGIN.top - MARGIN.bottom);

  function axes() {
    const ticks = height > 130 ? TICKS : TICKS.slice(1, -1);
    const levels = ticks.flatMap((score) => [
      shape("path", { class: score ? "grid" : "grid zero", d: `M${x(0)} ${y(score)}H${x(span())}` }),
      shape("text", { x: x(0) - 5, y: y(score) + 3.5, "text-anchor": "end" }, formatScore(score).replace(".00", "")),
    ]);
    const { turn, number } = study.game.origin;
    const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((moves) => x(2 * moves) - x(0) > 32) ?? 2000;
    const numbers = [];
    for (
      let move = Math.ceil(number / step) * step, plies;
      (plies = 2 * (move - number) + 1 - turn) <= span();
      move += step
    ) {
      numbers.push(shape("text", { x: x(plies), y: height - 3, "text-anchor": "middle" }, String(move)));
    }
    const frame = shape("rect", {
      class: "plot",
      x: x(0),
      y: MARGIN.top,
      width: x(span()) - x(0),
      height: height - MARGIN.top - MARGIN.bottom,
    });
    return [frame, ...levels, ...numbers];
  }

  /** @param {Series} one */
  function curve(one) {
    const runs = runsOf(one).map((run) => ({
      run,
      points: run.map((plies) => `${x(plies).toFixed(1)} ${y(one.scores[plies] ?? 0).toFixed(1)}`).join("L"),
    }));
    const line = shape("path", {
      class: `curve ${one.className}`,
      d: runs.map(({ points }) => `M${points}h0`).join(""),
    });
    if (one.stride > 1) return [line];
    const d = runs.map(({ run, points }) => `M${x(run[0])} ${y(0)}L${points}V${y(0)}z`).join("");
    return [
      ...[0, 1].map((side) => shape("path", { class: `area side-${side}`, d, "clip-path": `url(#lead-${side})` })),
      line,
    ];
  }

  function draw() {
    const nodes = study.game.tree.along(end);
    series = seriesOf(app, nodes);
    const halves = [0, 1].map((side) =>
      shape("clipPath", { id: `lead-${side}` }, shape("rect", { y: side * y(0), width, height: y(0) })),
    );
    const dots = nodes.flatMap(({ marks, score }, plies) => {
      const mark = marks?.find(({ judgement }) => judgement);
      return mark && score !== undefined
        ? [shape("circle", { cx: x(plies), cy: y(score), r: 4, "data-mark": mark.symbol })]
        : [];
    });
    svg.replaceChildren(...halves, ...axes(), ...series.flatMap(curve), cursor, ...dots);
    legend.replaceChildren(...series.map(({ name, className }) => make("span", { className }, name)));
  }

  function render() {
    end = study.game.tree.end(study.path);
    if (height < MARGIN.top + MARGIN.bottom) return;
    if (changed(study.revision, end, width, height)) draw();
    cursor.setAttribute("d", `M${x(study.path.length)} ${MARGIN.top}V${height - MARGIN.bottom}`);
  }

  /** @param {PointerEvent | MouseEvent} event */
  function point({ type, buttons, clientX }) {
    const offset = clientX - svg.getBoundingClientRect().x;
    const plies = Math.max(0, Math.min(Math.round((offset - x(0)) / (x(1) - x(0))), end.length));
    const { text, marks } = study.game.tree.at(end.slice(0, plies));
    const scores = series.flatMap(({ name, scores: { [plies]: score } }) =>
      score === undefined ? [] : [`${name} ${formatScore(score)}`],
    );
    const move = plies ? `${numberAt(study.game.origin, plies)} ${text}` : "Start";
    tip.textContent = [move, marks?.find(({ judgement }) => judgement)?.judgement, ...scores]
      .filter(Boolean)
      .join(" · ");
    if (type === "click" || (buttons === 1 && !matchMedia("(hover: none)").matches)) study.goTo(end.slice(0, plies));
  }

  svg.onpointermove = svg.onclick = point;
  svg.onpointerleave = () => (tip.textContent = "");
  new ResizeObserver(([{ contentRect }]) => {
    ({ width, height } = contentRect);
    render();
  }).observe(svg);
  return { element, render };
}
