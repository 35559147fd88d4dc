// The terms of the evaluation, and a slider for each weight that the engine declares.

import { Seat } from "../control/seat.js";
import { box, button, changeDetector, download, drawing, fileButton, make, menu, scroller, setText } from "../dom.js";
import { formatScore } from "../model/score.js";

/** @param {string} term */
function spaced(term) {
  return term.replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** @param {App} app @returns {Panel} */
export function createWeights(app) {
  const { cast, settings, notices } = app;
  const seat = new Seat(app, "terms");
  const [presets, caption, total, unweighted, sliders] = [
    box("preset"),
    make("span"),
    make("b", { id: "total" }),
    make("div"),
    scroller("sliders"),
  ];
  /** @type {Map<string, HTMLElement>} Where each term's value goes. */
  const outputs = new Map();
  /** @type {((values: OptionValues) => void)[]} Each brings one control up to date. */
  let refreshers = [];
  const [recast, reweighed] = [changeDetector(), changeDetector()];

  const set = (/** @type {string} */ name, /** @type {number | boolean} */ value) =>
    app.update({ weights: { ...settings.weights, [name]: value } });
  const kindOf = (/** @type {EngineOption} */ { name }) =>
    app.gameLayout.kinds.find((kind) => app.gameLayout.weights.prefix + kind.name === name);

  /** @param {EngineOption} option */
  function switchRow({ name }) {
    // The network plays only while the weights are at their defaults.
    const onchange = () =>
      name === app.gameLayout.weights.network && toggle.checked ? cast.adopt({}) : set(name, toggle.checked);
    const toggle = make("input", { type: "checkbox", role: "switch", onchange });
    refreshers.push((values) => (toggle.checked = values[name] === true));
    return make("label", { className: "weight" }, make("span", {}, name), toggle);
  }

  /** @param {EngineOption} option */
  function sliderRow(option) {
    const { name, min, max } = option;
    const {
      prefix,
      unit,
      reach: [least, most],
    } = app.gameLayout.weights;
    const [term, units] = name.startsWith(prefix) ? [name.slice(prefix.length), ` in ${unit}`] : [name, " as a number"];
    const slider = make("input", {
      type: "range",
      min: `${Math.max(min, least)}`,
      max: `${Math.min(max, most)}`,
      ariaLabel: name,
    });
    const typed = make("input", { type: "number", min: `${min}`, max: `${max}`, step: "any", ariaLabel: name + units });
    const [output, kind] = [make("small"), kindOf(option)];
    const row = box(
      "weight",
      make("span", { title: `Default: ${option.default}` }, ...(kind ? [drawing(kind.letter, 0)] : []), spaced(term)),
      slider,
      typed,
      output,
    );
    slider.oninput = () => set(name, slider.valueAsNumber);
    // What is shown is what counts, so a value out of range turns into the nearest one within it.
    typed.onchange = () =>
      set(
        name,
        Number.isNaN(typed.valueAsNumber) ? cast.weights()[name] : Math.max(min, Math.min(typed.valueAsNumber, max)),
      );
    outputs.set(term, output);
    refreshers.push((values) => {
      slider.value = typed.value = String(values[name]);
      row.classList.toggle("changed", values[name] !== option.default);
    });
    return row;
  }

  function build() {
    outputs.clear();
    refreshers = [];
    const all = cast.tunables();
    const numbers = all.filter((option) => typeof option.default === "number");
    const switches = all.filter((option) => !numbers.includes(option)).map(switchRow);
    sliders.replaceChildren(
      box("weight sum", caption, total),
      ...switches,
      unweighted,
      ...numbers.filter((option) => !kindOf(option)).map(sliderRow),
      ...numbers.filter(kindOf).map(sliderRow),
    );
    unweighted.replaceChildren();
    setText(total, "");
    setText(
      caption,
      all.length > 0 ? `Static evaluation for ${app.gameLayout.sides[0]}` : `${cast.engine().name} has no weights.`,
    );

    const agents = [
      { name: "Default", values: {} },
      ...cast.agents().filter(({ values }) => all.some(({ name }) => name in values)),
    ];
    const preset = menu(
      "Start from",
      [["", "Start from…"], ...agents.map(({ name }, index) => /** @type {[number, string]} */ ([index, name]))],
      "",
      (index) => {
        preset.selectedIndex = 0;
        notices.attempt("use the agent", () => cast.adopt(agents[Number(index)].values));
      },
    );
    presets.replaceChildren(preset);
  }

  /** @param {Terms} report */
  function showTerms(report) {
    setText(total, formatScore(report.total));
    for (const output of outputs.values()) setText(output, "");
    unweighted.replaceChildren();
    for (const [term, value] of report.terms) {
      const output = outputs.get(term) ?? make("small");
      setText(output, formatScore(value));
      if (!outputs.has(term)) unweighted.append(box("weight sum", make("span", {}, spaced(term)), output));
    }
  }

  function save() {
    download(
      "agent.uci",
      Object.entries(cast.weights())
        .map(([name, value]) => `setoption name ${name} value ${value}\n`)
        .join(""),
    );
  }

  function render() {
    const sources = [cast.engine(), app.gameLayout];
    if (recast(...sources)) build();
    if (reweighed(...sources, settings.weights)) {
      const values = cast.weights();
      for (const refresh of refreshers) refresh(values);
    }
    const order = {
      game: "",
      engine: cast.engine().name,
      options: cast.weights(),
      line: app.study.line(),
      explain: true,
    };
    seat.want(refreshers.length > 0 ? order : null, (event) => event.type === "terms" && showTerms(event));
  }

  const files = box(
    "row options",
    presets,
    ...fileButton("Open agent", (file) => app.library.load(file)),
    button("Save agent", save),
  );
  return { element: box("fill", sliders, files), render };
}
