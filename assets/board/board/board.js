// A board of one or more levels. It knows no rules: it shows a scene, and reports the moves that are made.

import { box, changeDetector, drawing, make, shape } from "../dom.js";
import { drawArrows } from "./arrows.js";
import { bindKeyboard } from "./keyboard.js";
import { bindPointer } from "./pointer.js";

const GLIDE_MILLISECONDS = 140;

/**
 * @typedef {object} Config
 * @property {Layout} layout
 * @property {(steps: Step[]) => void} onMove Gets several moves if they differ only in their promotion.
 * @property {() => void} onSelect
 *
 * @typedef {object} Surface What the ways of input work on.
 * @property {HTMLElement} element
 * @property {Map<string, HTMLElement>} squares
 * @property {() => Scene} scene
 * @property {() => string | undefined} selected
 * @property {(square?: string) => void} select
 * @property {(square?: string) => Step[]} stepsTo The moves of the chosen piece that end there.
 * @property {(square: string) => boolean} isMovable
 * @property {(square: string) => void} activate Does what a click there does.
 * @property {(square?: string) => void} drop Puts the chosen piece down, perhaps off the board.
 * @property {(square?: string) => void} lightColumn
 */

/** @param {number} count @param {boolean} reversed */
function indices(count, reversed) {
  return Array.from({ length: count }, (_, index) => (reversed ? count - 1 - index : index));
}

/** @param {Layout} layout @param {boolean} flipped @param {Map<string, HTMLElement>} squares Gets the new squares. */
function buildLevels(layout, flipped, squares) {
  const files = indices(layout.files, flipped).map((file) => String.fromCharCode("a".charCodeAt(0) + file));
  const ranks = indices(layout.ranks, !flipped).map((rank) => String(rank + 1));
  const labels = (/** @type {string} */ className, /** @type {string[]} */ texts) =>
    make("div", { className, ariaHidden: "true" }, ...texts.map((text) => make("span", {}, text)));
  return layout.levels.map(({ prefix, name }, index) => {
    const rows = ranks.map((rank, row) => {
      const cells = files.map((file, place) => {
        const square = make("div", {
          className: (row + place) % 2 ? "square dark" : "square",
          role: "gridcell",
          tabIndex: -1,
        });
        Object.assign(square.dataset, { square: prefix + file + rank, column: file + rank });
        squares.set(prefix + file + rank, square);
        return square;
      });
      return make("div", { role: "row" }, ...cells);
    });
    const grid = make("div", { className: "squares", role: "grid", ariaLabel: name || "Board" }, ...rows);
    const caption = make("div", { className: "caption", ariaHidden: "true" }, make("b", {}, prefix), name);
    return box(`level level-${index}`, caption, labels("ranks", ranks), grid, labels("files", files));
  });
}

/** Changes only the squares that differ, and lets a piece glide to its new one. @param {Map<string, HTMLElement>} squares @param {Map<string, Figure>} figures */
function placePieces(squares, figures) {
  /** @type {Map<string | null, HTMLElement>} */
  const vacated = new Map();
  /** @type {SVGElement[]} */
  const arrived = [];
  for (const [name, square] of squares) {
    const [figure, piece] = [figures.get(name), square.firstElementChild];
    if (piece?.getAttribute("data-piece") === (figure && `${figure.side}${figure.kind}`)) continue;
    if (piece && !piece.classList.contains("lifted")) vacated.set(piece.getAttribute("data-piece"), square);
    piece?.remove();
    if (figure) arrived.push(square.appendChild(drawing(figure.kind, figure.side)));
  }
  // One move brings at most two pieces: the mover and, when it is taken back, its victim.
  if (arrived.length > 2 || matchMedia("(prefers-reduced-motion)").matches) return;
  requestAnimationFrame(() => {
    for (const piece of arrived) {
      const [from, to] = [
        vacated.get(piece.getAttribute("data-piece"))?.getBoundingClientRect(),
        piece.getBoundingClientRect(),
      ];
      if (!from) continue;
      // Only a glide that changes nothing but the place is left to the compositor.
      const frames = { transform: [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"] };
      piece.style.zIndex = "5";
      piece.animate(frames, { duration: GLIDE_MILLISECONDS, easing: "ease-out" }).onfinish = () =>
        piece.style.removeProperty("z-index");
    }
  });
}

/** The classes of the squares, each with what a screen reader says of it. @param {Scene} scene @param {string | undefined} selected */
function marksOf({ figures, moves = [], reach = [], last = [], stars = [] }, selected) {
  const own = moves.filter(({ from }) => from === selected);
  const routes = own.length > 0 ? own : reach.filter(({ from }) => from === selected);
  const ends = (/** @type {(route: Route) => boolean} */ test) => routes.filter(test).map(({ to }) => to);
  return /** @type {[string, string, (string | undefined)[]][]} */ ([
    ["frozen", "frozen", figures.filter(({ frozen }) => frozen).map(({ square }) => square)],
    ["checked", "in check", figures.filter(({ checked }) => checked).map(({ square }) => square)],
    ["selected", "chosen", [selected]],
    ["last", "last move", last],
    ["star", "star", stars],
    ["movable", "", moves.map(({ from }) => from)],
    ["target", own.length > 0 ? "can move here" : "within reach", ends(() => true)],
    ["threat", "", ends(() => own.length === 0)],
    ["capture", "capture", ends(({ capture }) => capture)],
    ["afar", "from afar", ends(({ afar }) => afar)],
  ]);
}

/** @param {HTMLElement} element @param {Config} config */
export function createBoard(element, { layout, onMove, onSelect }) {
  /** @type {Map<string, HTMLElement>} */
  const squares = new Map();
  /** @type {Map<string, Figure>} */
  let figures = new Map();
  /** @type {Scene} */
  let scene = { figures: [], flipped: false };
  /** @type {string | undefined} */
  let selected;
  const [levels, overlay] = [box("levels"), shape("svg", { class: "arrows", "aria-hidden": "true" })];
  const [turned, moved, marked, pointed, lit] = Array.from({ length: 5 }, changeDetector);

  /** @type {Surface} */
  const surface = {
    element: levels,
    squares,
    scene: () => scene,
    selected: () => selected,
    select(square) {
      selected = figures.has(square ?? "") ? square : undefined;
      mark();
      onSelect();
    },
    stepsTo: (square) => scene.moves?.filter(({ from, to }) => from === selected && to === square) ?? [],
    isMovable: (square) =>
      scene.editor ? figures.has(square) : Boolean(scene.moves?.some(({ from }) => from === square)),
    activate(square) {
      if (scene.editor?.tap(square)) surface.select();
      else if (selected && selected !== square && (scene.editor || surface.stepsTo(square).length > 0))
        surface.drop(square);
      else surface.select(square === selected ? undefined : square);
    },
    drop(square) {
      const [from, steps] = [selected, surface.stepsTo(square)];
      if (!from || (!scene.editor && steps.length === 0)) return;
      surface.select();
      if (scene.editor) scene.editor.drag(from, square);
      else onMove(steps);
    },
    lightColumn(square) {
      const column = layout.levels.length > 1 && squares.get(square ?? "")?.dataset.column;
      if (lit(column))
        for (const other of squares.values()) other.classList.toggle("column", other.dataset.column === column);
    },
  };

  function mark() {
    if (
      !marked(
        scene.flipped,
        scene.figures,
        scene.moves,
        scene.last,
        scene.stars,
        scene.badge?.mark,
        scene.badge?.square,
        selected,
      )
    )
      return;
    const marks = marksOf(scene, selected).map(([className, words, names]) => ({
      className,
      words,
      names: new Set(names),
    }));
    for (const [name, square] of squares) {
      const figure = figures.get(name);
      const label = [
        name,
        figure && `${layout.sides[figure.side]} ${layout.kinds.find(({ letter }) => letter === figure.kind)?.name}`,
      ];
      for (const { className, words, names } of marks)
        if (square.classList.toggle(className, names.has(name))) label.push(words);
      const text = label.filter(Boolean).join(", ");
      if (square.ariaLabel !== text) square.ariaLabel = text;
      if (scene.badge?.square === name) square.dataset.mark = scene.badge.mark.symbol;
      else delete square.dataset.mark;
    }
  }

  const point = () => drawArrows(overlay, squares, scene.arrows ?? []);
  const observer = new ResizeObserver(point);
  const keyboard = bindKeyboard(surface);
  bindPointer(surface);
  element.replaceChildren(levels, overlay);
  observer.observe(levels);

  return {
    /** @param {Scene} next */
    set(next) {
      const chosen = figures.get(selected ?? "");
      scene = next;
      levels.classList.toggle("editable", Boolean(scene.editor));
      if (turned(scene.flipped)) {
        squares.clear();
        levels.replaceChildren(...buildLevels(layout, scene.flipped, squares));
        keyboard.restore();
      }
      if (moved(scene.flipped, scene.figures)) {
        figures = new Map(scene.figures.map((figure) => [figure.square, figure]));
        const standing = figures.get(selected ?? "");
        if (standing?.kind !== chosen?.kind || standing?.side !== chosen?.side) selected = undefined;
        placePieces(squares, figures);
      }
      mark();
      if (pointed(scene.flipped, JSON.stringify(scene.arrows ?? []))) point();
    },
    /** The piece that is chosen. */
    selected: () => figures.get(selected ?? ""),
    select: surface.select,
    /** Gives the keyboard to the squares. */
    focus: keyboard.focus,
    destroy() {
      observer.disconnect();
      element.replaceChildren();
    },
  };
}
