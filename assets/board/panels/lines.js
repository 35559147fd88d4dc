// The engine's lines. A click on a move plays its line up to there.

import { box, changeDetector, figurine, iconButton, make, menu, scroller, setText } from "../dom.js";
import { numberAt, turnAt } from "../model/game.js";
import { formatScore } from "../model/score.js";

/** @type {[number, string][]} */
const TIMES = [
  [200, "0.2 s"],
  [2000, "2 s"],
  [10000, "10 s"],
  [60000, "1 min"],
  [3600000, "1 hour"],
];

/** @param {number[]} counts @param {string} noun @returns {[number, string][]} */
function counted(counts, noun) {
  return counts.map((count) => [count, `${count} ${noun}${count > 1 ? "s" : ""}`]);
}

/** @param {App} app @param {import("../control/analysis.js").Analysis} analysis @returns {Panel} */
export function createLines(app, analysis) {
  const { study, settings, setup, cast } = app;
  const toggle = make("input", {
    type: "checkbox",
    role: "switch",
    onchange: () => app.update({ analysing: toggle.checked }),
  });
  const [depth, score, list] = [make("small", { id: "depth" }), make("b", { id: "score" }), scroller("lines")];
  const changed = changeDetector();
  /** The ranks of the lines that are shown whole. */
  const expanded = new Set();
  /** A new report must not replace what is being pressed or has the keyboard. */
  let isPressed = false;
  list.onpointerdown = () => (isPressed = true);
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(
      type,
      () =>
        isPressed &&
        setTimeout(() => {
          isPressed = false;
          app.redraw();
        }),
    );

  const numeric = (
    /** @type {"lineCount" | "analysisTime" | "threads"} */ key,
    /** @type {string} */ label,
    /** @type {[number, string][]} */ choices,
  ) => menu(label, choices, settings[key], (value) => app.update({ [key]: Number(value) }));
  const engines = menu(
    "Engine",
    setup.engines.map(({ name }) => [name, name]),
    cast.engine().name,
    (analyst) => app.update({ analyst }),
  );
  const cores = numeric(
    "threads",
    "Cores",
    counted(
      Array.from({ length: navigator.hardwareConcurrency }, (_, index) => index + 1),
      "core",
    ),
  );
  const options = box(
    "row options",
    engines,
    numeric("lineCount", "Lines", counted([1, 2, 3, 5], "line")),
    numeric("analysisTime", "Time for a position", TIMES),
    cores,
  );
  engines.hidden = setup.engines.length === 1;

  /** @param {Variation} variation @param {number} _ @param {Variation[]} all */
  function row({ rank, steps, exact, ...variation }, _, [best]) {
    const { game, path } = study;
    const moves = steps.map(({ text }, ply) => {
      const side = turnAt(game, path.length + ply);
      const number = side === 0 || ply === 0 ? [make("small", {}, numberAt(game.origin, path.length + ply + 1))] : [];
      const onclick = () => study.path === path && study.explore(steps.slice(0, ply + 1));
      return make(
        "button",
        { className: "move", tabIndex: ply === 0 ? 0 : -1, onclick },
        ...number,
        ...figurine(text, side),
      );
    });
    const more = iconButton("expand", "Show the whole line", () =>
      element.classList.toggle("expanded") ? expanded.add(rank) : expanded.delete(rank),
    );
    const element = box("variation", make("b", {}, formatScore(variation.score)), make("div", {}, ...moves), more);
    element.classList.toggle("unsure", !exact || variation.depth < best.depth);
    element.classList.toggle("expanded", expanded.has(rank));
    return element;
  }

  function render() {
    const { variations } = analysis;
    const [best] = variations;
    toggle.checked = settings.analysing;
    cores.hidden = !cast.engine().options.some(({ name }) => name === "Threads");
    const evaluation = cast.evaluation({ engine: cast.engine(), options: cast.weights() });
    const speed = best?.speed && `${Math.round(best.speed / 1000).toLocaleString("en")} kn/s`;
    setText(
      depth,
      [best && `Depth ${best.depth}`, speed, evaluation && `with ${evaluation}`].filter(Boolean).join(" · "),
    );
    setText(score, best ? formatScore(best.score) : "");
    list.dataset.empty = settings.analysing
      ? (app.viewer.view.verdict?.text ?? "")
      : "Switch on the analysis to see the engine's best lines.";
    const isHeld = (isPressed || list.querySelector(":focus-visible")) && variations.length > 0;
    if (!isHeld && changed(variations)) list.replaceChildren(...variations.map(row));
  }

  const head = box("head", make("h2", {}, make("label", { title: "Analysis (a)" }, toggle, "Analysis")), depth, score);
  return { element: make("section", { id: "analysis", ariaLabel: "Analysis" }, head, list, options), render };
}
