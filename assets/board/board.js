// The levels, with their pieces and marks.

import { changeDetector, drawing, find, make } from "./dom.js";
import { layout, shown, state, watch } from "./store.js";

const GLIDE_MILLISECONDS = 140;

/** @type {Map<string, HTMLElement>} */
export const squares = new Map();

/** Whether a person may move now. */
export function mayMove() {
  return shown.current && !state.automatic[shown.view.turn];
}

/** The moves that a person can make with the selected piece. */
export function choices() {
  return mayMove() ? shown.view.legal.filter((step) => step.from === shown.selected?.square) : [];
}

/** @param {number} count */
function indices(count, reversed = false) {
  return Array.from({ length: count }, (_, index) => (reversed ? count - 1 - index : index));
}

function build() {
  const files = indices(layout.files, state.flipped);
  const ranks = indices(layout.ranks, !state.flipped);
  const letter = (/** @type {number} */ file) => String.fromCharCode("a".charCodeAt(0) + file);
  const labels = (/** @type {string} */ className, /** @type {string[]} */ texts) =>
    make("div", { className }, ...texts.map((text) => make("span", {}, text)));
  const levels = layout.levels.map(({ prefix, name }, index) => {
    const grid = make("div", { className: "squares" });
    for (const rank of ranks) {
      for (const file of files) {
        const column = letter(file) + (rank + 1);
        const square = make("div", { className: (file + rank) % 2 ? "square" : "square dark" });
        Object.assign(square.dataset, { square: prefix + column, column });
        squares.set(prefix + column, grid.appendChild(square));
      }
    }
    return make(
      "div",
      { className: `level level-${index}` },
      make("h2", {}, make("b", {}, prefix), name),
      labels("ranks", ranks.map((rank) => String(rank + 1))),
      grid,
      labels("files", files.map(letter)),
    );
  });
  find("levels").replaceChildren(...levels);
}

function placePieces() {
  const figures = new Map(shown.view.figures.map((figure) => [figure.square, figure]));
  /** @type {Map<string | null, HTMLElement>} */
  const vacated = new Map();
  /** @type {SVGElement[]} */
  const arrived = [];
  for (const [name, square] of squares) {
    const figure = figures.get(name);
    const piece = square.firstElementChild;
    if (piece?.getAttribute("data-piece") === (figure && `${figure.side}${figure.kind}`)) continue;
    if (piece && !piece.classList.contains("lifted")) vacated.set(piece.getAttribute("data-piece"), square);
    piece?.remove();
    if (figure) arrived.push(square.appendChild(drawing(figure.kind, figure.side)));
  }
  // One move brings at most two pieces: the mover and, when it is taken back, its victim.
  if (arrived.length > 2 || matchMedia("(prefers-reduced-motion)").matches) return;
  for (const piece of arrived) {
    const from = vacated.get(piece.getAttribute("data-piece"))?.getBoundingClientRect();
    if (!from) continue;
    const to = piece.getBoundingClientRect();
    const frames = { translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"], zIndex: [5, 5] };
    piece.animate(frames, { duration: GLIDE_MILLISECONDS, easing: "ease-out" });
  }
}

function mark() {
  const { view, selected } = shown;
  const steps = choices();
  const marks = {
    last: [view.last?.from, view.last?.to, ...view.changed],
    selected: [selected?.square],
    movable: mayMove() ? view.legal.map((step) => step.from) : [],
    target: steps.map((step) => step.to),
    capture: steps.filter((step) => step.capture).map((step) => step.to),
    afar: steps.filter((step) => step.afar).map((step) => step.to),
    frozen: view.figures.filter((figure) => figure.frozen).map((figure) => figure.square),
    checked: view.figures.filter((figure) => figure.checked).map((figure) => figure.square),
  };
  for (const [className, names] of Object.entries(marks)) {
    const marked = new Set(names);
    for (const [name, square] of squares) square.classList.toggle(className, marked.has(name));
  }
}

const { style } = find("stage");
style.setProperty("--levels", String(layout.levels.length));
style.setProperty("--files", String(layout.files));
style.setProperty("--ranks", String(layout.ranks));

const turned = changeDetector();
const moved = changeDetector();
const marksChanged = changeDetector();
watch(() => {
  find("levels").ariaBusy = String(!shown.current);
  if (turned(state.flipped)) build();
  if (moved(state.flipped, shown.view)) placePieces();
  if (marksChanged(state.flipped, shown.view, shown.selected, mayMove())) mark();
});
