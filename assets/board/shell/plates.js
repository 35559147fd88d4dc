// Each side's name, clock and lead in material, and the evaluation that its engine plays with.

import { SKILL } from "../control/cast.js";
import { box, changeDetector, drawing, find, make, setText } from "../dom.js";
import { namesOf } from "../model/game.js";

/** Below this a clock shows tenths, and turns red. */
const LOW_MILLISECONDS = 10_000;

/** @param {number} milliseconds */
function formatClock(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const tenths = milliseconds < LOW_MILLISECONDS ? `.${Math.floor(milliseconds / 100) % 10}` : "";
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${tenths}`;
}

/** The pieces that a side has more of than its opponent, beyond any such lead at the start. @param {App} app @param {number} side */
function surplus(app, side) {
  const lead = (/** @type {Figure[]} */ figures, /** @type {string} */ kind) =>
    figures.reduce((sum, figure) => sum + (figure.kind !== kind ? 0 : figure.side === side ? 1 : -1), 0);
  const [now, start] = [app.viewer.view.figures, app.variant(app.study.game.variant).figures];
  if (now.length === 0) return [];
  return app.gameLayout.kinds.flatMap(({ letter }) =>
    Array.from({ length: lead(now, letter) - lead(start, letter) }, () => drawing(letter, 1 - side)),
  );
}

/** @param {App} app @param {number} side */
function createPlate(app, side) {
  const [element, name, note, spoils, clock] = [
    find(`plate-${side}`),
    make("b"),
    make("small"),
    box("spoils"),
    make("div", { className: "clock", role: "timer" }),
  ];
  const [moved, edited] = [changeDetector(), changeDetector()];
  let stated = "?";
  element.append(make("i", { className: "disc" }), name, box("notes", note, spoils), clock);
  return () => {
    const { cast, match, viewer, study } = app;
    const { players, control } = study.game;
    const player = players[side];
    const role = player && cast.role(player);
    if (edited(study.revision)) stated = namesOf(study.game)[side];
    const person = players[1 - side] ? "You" : stated === "?" ? app.gameLayout.sides[side] : stated;
    setText(name, (element.title = role?.name.replace(/^Dragonfish [\d.]+/, "Dragonfish") ?? person));
    const evaluation =
      role && (role.skill?.value ?? Number(role.agent?.values[SKILL] ?? 1)) > 0 ? cast.evaluation(role) : "";
    setText(note, evaluation && `with ${evaluation}`);
    if (moved(viewer.view)) spoils.replaceChildren(...surplus(app, side));
    element.classList.toggle("to-move", viewer.view.turn === side && !viewer.view.verdict);
    clock.hidden = !control;
    if (!control) return;
    const remaining = match.remaining(side);
    setText(clock, formatClock(remaining));
    clock.classList.toggle("running", match.isOn && match.isOpen && match.turn === side);
    clock.classList.toggle("low", remaining < LOW_MILLISECONDS);
  };
}

/** @param {App} app */
export function createPlates(app) {
  const plates = [0, 1].map((side) => createPlate(app, side));
  return {
    /** @param {boolean} isShown */
    render(isShown) {
      find("bar").classList.toggle("flipped", app.settings.flipped);
      plates.forEach((render, side) => (find(`plate-${side}`).hidden = !isShown) || render());
    },
  };
}
