// Clicking, dragging and hovering on the board.

import { choices, mayMove, squares } from "./board.js";
import { find } from "./dom.js";
import { play } from "./game.js";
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

function release() {
  grip?.piece.classList.remove("lifted");
  grip?.piece.style.removeProperty("transform");
  grip = undefined;
}

levels.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !event.isPrimary) return;
  const { square, column } = squareUnder(event);
  light(column);
  const step = choices().find((choice) => choice.to === square);
  if (step) return play(step);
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
  if (!grip) return;
  const { square } = squareUnder(event);
  const step = choices().find((choice) => choice.to === square);
  // A piece that is dropped stays there until the new position replaces it.
  if (step && !step.afar) grip = undefined;
  if (step) play(step);
  else if (grip?.wasSelected && square === grip.from) select(undefined);
  release();
});

levels.addEventListener("pointercancel", release);
levels.addEventListener("pointerleave", () => light(undefined));
