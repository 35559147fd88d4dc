// The terms of the evaluation, and a slider for each weight that the engine declares.

import { ask } from "./api.js";
import { changeDetector, drawing, find, make } from "./dom.js";
import { download, onFile } from "./files.js";
import { lineTo } from "./game.js";
import { attempt, notify } from "./notice.js";
import { forFirstSide, formatScore } from "./score.js";
import { Seat } from "./seat.js";
import { engineCalled, layout, setup, shown, state, update, watch } from "./store.js";

const { prefix, unit, reach: [least, most], others } = layout.weights;

const seat = new Seat("terms");
/** @type {Map<string, HTMLOutputElement>} Where each term's value goes. */
const outputs = new Map();
/** @type {(() => void)[]} Each brings one control up to date. */
let refreshers = [];
const unweighted = make("div");

/** @param {Engine} engine */
function tunables(engine) {
  return engine.options.filter(({ name }) => name.startsWith(prefix) || others.includes(name));
}

/** @param {EngineOption} option */
function valueOf({ name, min, max, default: usual }) {
  const value = state.weights[name] ?? usual;
  return typeof value === "number" ? Math.max(min, Math.min(value, max)) : value;
}

/**
 * The sliders' values, as options for an engine.
 * @param {Engine} engine
 * @returns {OptionValues}
 */
export function weightsFor(engine) {
  return Object.fromEntries(tunables(engine).map((option) => [option.name, valueOf(option)]));
}

/**
 * @param {string} name
 * @param {number | boolean} value
 */
function set(name, value) {
  update({ weights: { ...state.weights, [name]: value } });
}

/** @param {EngineOption} option */
function switchRow(option) {
  const box = make("input", { type: "checkbox", role: "switch" });
  box.onchange = () => set(option.name, box.checked);
  refreshers.push(() => (box.checked = valueOf(option) === true));
  return make("label", { className: "weight" }, make("span", {}, option.name), box);
}

/** @param {string} term */
function spaced(term) {
  return term.replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** @param {EngineOption} option */
function kindOf({ name }) {
  return layout.kinds.find((kind) => prefix + kind.name === name);
}

/** @param {EngineOption} option */
function sliderRow(option) {
  const { name, min, max } = option;
  const [term, units] = name.startsWith(prefix) ? [name.slice(prefix.length), ` in ${unit}`] : [name, " as a number"];
  const limits = { min: String(min), max: String(max) };
  const reach = { min: String(Math.max(min, least)), max: String(Math.min(max, most)) };
  const slider = make("input", { type: "range", ...reach, ariaLabel: name });
  const box = make("input", { type: "number", ...limits, step: "any", required: true, ariaLabel: name + units });
  const output = make("output");
  const kind = kindOf(option);
  const label = make("span", {}, ...(kind ? [drawing(kind.letter, 0)] : []), spaced(term));
  const row = make("div", { className: "weight", title: `Default: ${option.default}` }, label, slider, box, output);
  slider.oninput = () => set(name, slider.valueAsNumber);
  box.onchange = () => box.reportValidity() && set(name, box.valueAsNumber);
  outputs.set(term, output);
  refreshers.push(() => {
    slider.value = box.value = String(valueOf(option));
    row.classList.toggle("changed", valueOf(option) !== option.default);
  });
  return row;
}

/** @param {Engine} engine */
function build(engine) {
  outputs.clear();
  refreshers = [];
  const all = tunables(engine);
  const numbers = all.filter((option) => typeof option.default === "number");
  find("sliders").replaceChildren(
    ...all.filter((option) => !numbers.includes(option)).map(switchRow),
    unweighted,
    ...numbers.filter((option) => !kindOf(option)).map(sliderRow),
    ...numbers.filter(kindOf).map(sliderRow),
  );
  unweighted.replaceChildren();
  find("total").textContent = "";
  find("evaluation-caption").textContent =
    all.length > 0 ? `Static evaluation for ${layout.sides[0]}` : `${engine.name} has no weights.`;
}

/** @param {Terms} report */
function showTerms({ terms, total }) {
  const format = (/** @type {number} */ value) => formatScore(forFirstSide(value, shown.view.turn));
  find("total").textContent = format(total);
  unweighted.replaceChildren();
  for (const output of outputs.values()) output.value = "";
  for (const [term, value] of terms) {
    const output = outputs.get(term) ?? make("output");
    output.value = format(value);
    if (outputs.has(term)) continue;
    const cells = [make("span", {}, spaced(term)), make("span"), make("span"), output];
    unweighted.append(make("div", { className: "weight" }, ...cells));
  }
}

/**
 * Moves the sliders to an agent's values, or leaves them all if one does not fit.
 * @param {Record<string, string>} values
 */
async function adopt(values) {
  const options = tunables(engineCalled(state.analyst));
  /** @type {OptionValues} */
  const weights = {};
  const skipped = [];
  for (const [name, text] of Object.entries(values)) {
    const option = options.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
    if (!option) {
      skipped.push(name);
    } else if (typeof option.default === "boolean") {
      if (!/^(true|false)$/i.test(text)) throw new Error(`${name} takes true or false, not '${text}'`);
      weights[option.name] = text.toLowerCase() === "true";
    } else if (text !== "" && Number(text) >= option.min && Number(text) <= option.max) {
      weights[option.name] = Number(text);
    } else {
      throw new Error(`${name} takes a number from ${option.min} to ${option.max}, not '${text}'`);
    }
  }
  update({ weights });
  if (skipped.length > 0) notify(`These options of the agent have no slider and were left out: ${skipped.join(", ")}.`);
}

const presets = [
  { name: "Default", values: {} },
  ...setup.agents.filter(({ values }) => Object.keys(values).some((name) => name.startsWith(prefix))),
];
const preset = find("preset", HTMLSelectElement);
preset.append(make("option", { hidden: true }, "Start from…"), ...presets.map(({ name }) => new Option(name)));
preset.selectedIndex = 0;
preset.onchange = () => {
  const { name, values } = presets[preset.selectedIndex - 1];
  preset.selectedIndex = 0;
  attempt(`use ${name}`, () => adopt(values));
};

onFile("open-agent", "agent-file", (file) => attempt(`open ${file.name}`, async () => adopt(await ask("agent", file))));
find("save-agent").onclick = () => {
  const values = Object.entries(weightsFor(engineCalled(state.analyst)));
  download("agent.uci", values.map(([name, value]) => `setoption name ${name} value ${value}\n`).join(""));
};

const engineChanged = changeDetector();
const weightsChanged = changeDetector();
watch(() => {
  const engine = engineCalled(state.analyst);
  if (engineChanged(engine)) build(engine);
  if (weightsChanged(engine, state.weights)) refreshers.forEach((refresh) => refresh());
  const isWanted = state.tab === "weights" && shown.current && refreshers.length > 0;
  const order = () => ({ game: "", engine: engine.name, options: weightsFor(engine), line: lineTo(), explain: true });
  seat.want(isWanted ? order() : null, (event) => event.type === "terms" && showTerms(event));
});
