// Clicking, dragging and hovering on the board.

import { choices, mayMove, squares } from "./board.js";
import { find } from "./dom.js";
import { play } from "./game.js";
import { askAndPlay } from "./promotion.js";
import { redraw, shown } from "./store.js";

/** A pointer that travels fewer pixels than this clicks rather than drags. */
const SLACK = 4;

const levels = find("levels");

/** @type {{piece: SVGElement, from: string, x: number, y: number, wasSelected: boolean} | undefined} */
let grip;
/** @type {string | undefined} */
let litColumn;

/** @param {PointerEvent} event */
function squareUnder({ clientX, clientY }) {
  const element = document.elementFromPoint(clientX, clientY);
  return element instanceof HTMLElement ? element.dataset : {};
}

/** @param {string | undefined} column */
function light(column) {
  if (column === litColumn) return;
  litColumn = column;
  for (const square of squares.values()) square.classList.toggle("column", square.dataset.column === column);
}

/** @param {string | undefined} square */
function select(square) {
  shown.selected = shown.view.figures.find((figure) => figure.square === square);
  redraw();
}

/** @param {string | undefined} square */
function stepsTo(square) {
  return choices().filter((step) => step.to === square);
}

function release() {
  grip?.piece.classList.remove("lifted");
  grip?.piece.style.removeProperty("transform");
  grip = undefined;
}

levels.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !event.isPrimary) return;
  const { square, column } = squareUnder(event);
  light(column);
  const steps = stepsTo(square);
  if (steps.length === 1) play(steps[0]);
  // A question waits for the release, or the end of this click would dismiss it.
  if (steps.length > 0) return;
  const wasSelected = shown.selected?.square === square;
  select(square);
  const piece = squares.get(square ?? "")?.querySelector("svg");
  if (!square || !piece) return;
  grip = { piece, from: square, x: event.pageX, y: event.pageY, wasSelected };
  levels.setPointerCapture(event.pointerId);
});

levels.addEventListener("pointermove", (event) => {
  light(squareUnder(event).column);
  if (!grip || !mayMove() || shown.selected?.side !== shown.view.turn) return;
  const [x, y] = [event.pageX - grip.x, event.pageY - grip.y];
  if (Math.hypot(x, y) > SLACK) grip.piece.classList.add("lifted");
  if (grip.piece.classList.contains("lifted")) grip.piece.style.transform = `translate(${x}px, ${y}px) scale(1.25)`;
});

levels.addEventListener("pointerup", (event) => {
  const { square } = squareUnder(event);
  const steps = event.button === 0 ? stepsTo(square) : [];
  if (steps.length > 1) {
    askAndPlay(steps);
  } else if (grip && steps.length === 1) {
    // A piece that is dropped stays there until the new position replaces it.
    if (!steps[0].afar) grip = undefined;
    play(steps[0]);
  } else if (grip?.wasSelected && square === grip.from) {
    select(undefined);
  }
  release();
});

levels.addEventListener("pointercancel", release);
levels.addEventListener("pointerleave", () => light(undefined));
