// Who plays each side, and the engines' moves.

import { changeDetector, drawing, find, make } from "./dom.js";
import { branchHere, lineTo, NAME_TAGS, play, turnAt } from "./game.js";
import { Seat } from "./seat.js";
import { engineCalled, layout, setup, shown, SLIDERS, start, state, update, watch } from "./store.js";
import { weightsFor } from "./weights.js";

const SKILL = "Skill Level";
/** An engine that answers at once is held back this long, so that its move can be followed. */
const PACE_MILLISECONDS = 400;
/** The tags that are shown elsewhere, or matter only to programs. */
const PLAIN_TAGS = [...NAME_TAGS, "Variant", "SetUp", "FEN", "GameId", "PlyCount"];
const MODES = [
  { label: `As ${layout.sides[0]}`, automatic: [false, true], flipped: false },
  { label: `As ${layout.sides[1]}`, automatic: [true, false], flipped: true },
  { label: "Two people", automatic: [false, false] },
  { label: "Watch", automatic: [true, true] },
];

const seats = [new Seat("first"), new Seat("second")];

export function isThinking() {
  return seats.some((seat) => seat.busy);
}

/**
 * What a side's choices amount to with this server's engines and agents.
 * @param {number} side
 */
function casting(side) {
  const player = state.players[side];
  const engine = engineCalled(player.engine);
  const declares = (/** @type {string} */ name) => engine.options.find((option) => option.name === name);
  const agent = setup.agents.find(({ name }) => name === player.agent);
  const range = agent && SKILL in agent.values ? undefined : declares(SKILL);
  const skill = range && { ...range, value: Math.max(range.min, Math.min(player.skill, range.max)) };
  const usesSliders = player.agent === SLIDERS;
  const options = { ...(usesSliders ? weightsFor(engine) : {}), ...(skill ? { [SKILL]: skill.value } : {}) };
  const level = skill && skill.value < skill.max ? `, level ${skill.value}` : "";
  return { engine, agent, skill, options, name: (agent?.name ?? engine.name) + level };
}

/** @param {number} side */
function drive(side) {
  const at = state.game.plies.length;
  if (!state.automatic[side] || state.paused || turnAt(at) !== side) return seats[side].want(null);
  const { engine, agent, options, name } = casting(side);
  const order = { game: state.id, engine: engine.name, agent: agent?.name, options, line: lineTo(at) };
  const earliest = performance.now() + Math.min(state.moveTime, PACE_MILLISECONDS);
  /** @type {Opinion | undefined} */
  let opinion;
  seats[side].want({ ...order, milliseconds: state.moveTime }, async (event, signal) => {
    if (event.type === "line" && event.rank === 1) opinion = event.opinion;
    if (event.type !== "best") return;
    await new Promise((resolve) => setTimeout(resolve, earliest - performance.now()));
    if (signal.aborted) return;
    // A person who plays an engine is not told what it thinks.
    play(event.step, { at, opinion: state.automatic[1 - side] ? opinion : undefined });
    state.game.tags[NAME_TAGS[side]] = name;
    update();
  });
}

/**
 * @param {string} label
 * @param {HTMLOptionElement[]} options
 * @param {string} value
 * @param {(value: string) => void} choose
 */
function menu(label, options, value, choose) {
  const select = make("select", {}, ...options);
  select.onchange = () => choose(select.value);
  select.selectedIndex = Math.max(0, options.findIndex((option) => option.value === value));
  return make("label", { className: "field" }, make("span", {}, label), select);
}

/** @param {number} side */
function controls(side) {
  const player = state.players[side];
  const { engine, skill } = casting(side);
  const change = (/** @type {Partial<Player>} */ changes) => {
    Object.assign(player, changes);
    update();
  };
  const named = (/** @type {{name: string}} */ { name }) => new Option(name, name);
  const agents = [new Option("Default", ""), ...setup.agents.map(named), new Option("My weights", SLIDERS)];
  const box = make("div", { id: `player-${side}` }, make("h3", { className: `name side-${side}` }, layout.sides[side]));
  if (setup.engines.length > 1) {
    box.append(menu("Engine", setup.engines.map(named), engine.name, (name) => change({ engine: name })));
  }
  box.append(menu("Agent", agents, player.agent, (agent) => change({ agent })));
  if (skill) {
    const output = make("output", {}, String(skill.value));
    const slider = make("input", { type: "range", min: `${skill.min}`, max: `${skill.max}`, value: output.value });
    slider.oninput = () => (output.value = slider.value);
    slider.onchange = () => change({ skill: slider.valueAsNumber });
    box.append(make("label", { className: "field" }, make("span", {}, "Skill"), slider, output));
  }
  return box;
}

/**
 * The pieces that a side has more of than its opponent, beyond any such lead at the start.
 * @param {number} side
 */
function surplus(side) {
  const lead = (/** @type {View} */ view, /** @type {string} */ kind) =>
    view.figures.reduce((sum, figure) => sum + (figure.kind !== kind ? 0 : figure.side === side ? 1 : -1), 0);
  return layout.kinds.flatMap(({ letter }) =>
    Array.from({ length: lead(shown.view, letter) - lead(start, letter) }, () => drawing(letter, 1 - side)),
  );
}

/** @param {number} side */
function nameOf(side) {
  if (state.automatic[side]) return casting(side).name;
  const tag = state.game.tags[NAME_TAGS[side]];
  return state.automatic[1 - side] ? "You" : tag && tag !== "?" ? tag : layout.sides[side];
}

/** The tags that say something about a game that nobody is playing. */
function listTags() {
  const isShown = (/** @type {string[]} */ [name, value]) => !PLAIN_TAGS.includes(name) && /[^?.*-]/.test(value);
  const tags = state.automatic.some(Boolean) ? [] : Object.entries(state.game.tags).filter(isShown);
  find("tags").replaceChildren(...tags.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]));
}

const modeButtons = MODES.map(({ label, ...mode }) => {
  const onclick = () => {
    if (mode.automatic.some(Boolean)) branchHere();
    update({ ...mode, paused: false });
  };
  return make("button", { onclick }, label);
});
find("modes").append(...modeButtons);

const moveTime = find("move-time", HTMLSelectElement);
moveTime.value = String(state.moveTime);
moveTime.onchange = () => update({ moveTime: Number(moveTime.value) });
find("pause").onclick = () => update({ paused: !state.paused });

const castChanged = changeDetector();
const tagsChanged = changeDetector();
const namesChanged = changeDetector();
watch(() => {
  const sides = [0, 1];
  sides.forEach(drive);
  if (castChanged(state.automatic, ...state.players.flatMap(({ engine, agent }) => [engine, agent]))) {
    MODES.forEach(({ automatic }, index) => {
      modeButtons[index].ariaPressed = String(automatic.join() === state.automatic.join());
    });
    find("players").replaceChildren(...sides.filter((side) => state.automatic[side]).map(controls));
  }
  if (tagsChanged(state.game.tags, state.automatic)) listTags();
  find("move-time-row").hidden = !state.automatic.some(Boolean);
  find("pause").hidden = !state.automatic.every(Boolean);
  find("pause").textContent = state.paused ? "Resume" : "Pause";
  if (!namesChanged(shown.view, ...sides.map(nameOf))) return;
  for (const side of sides) {
    const plate = find(`name-${side}`);
    plate.replaceChildren(make("b", {}, nameOf(side)), make("span", {}, ...surplus(side)));
    plate.classList.toggle("to-move", shown.view.turn === side && !shown.view.verdict);
  }
});
