// The keyboard on the squares. The board is one stop for Tab, and the arrow keys move within it.

/** How each key moves the focus on the screen, in levels, rows and columns. @type {Record<string, number[]>} */
const STEPS = {
  ArrowLeft: [0, 0, -1],
  ArrowRight: [0, 0, 1],
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  PageUp: [-1, 0, 0],
  PageDown: [1, 0, 0],
  Home: [0, 0, -Infinity],
  End: [0, 0, Infinity],
};

/** @param {import("./board.js").Surface} surface */
export function bindKeyboard(surface) {
  const { element, squares } = surface;
  /** @type {HTMLElement | undefined} */
  let stop;
  let hasFocus = false;

  const grid = () =>
    [...element.querySelectorAll("[role=grid]")].map((level) => [...level.children].map((row) => [...row.children]));

  /** @param {Element | undefined} square */
  function moveStop(square, focus = true) {
    if (!(square instanceof HTMLElement)) return;
    if (stop) stop.tabIndex = -1;
    stop = square;
    stop.tabIndex = 0;
    if (focus) stop.focus();
  }

  /** @param {number[]} step */
  function neighbour([levels, rows, columns]) {
    const cells = grid();
    const level = cells.findIndex((all) => all.some((row) => row.some((cell) => cell === stop)));
    const row = cells[level].findIndex((all) => all.some((cell) => cell === stop));
    const column = cells[level][row].findIndex((cell) => cell === stop) + columns;
    return cells[level + levels]?.[row + rows]?.[Math.max(0, Math.min(column, cells[0][0].length - 1))];
  }

  /** The next target of the chosen piece or, if none is chosen, the next piece that can move. @param {boolean} backwards */
  function candidate(backwards) {
    const all = backwards ? [...squares.values()].reverse() : [...squares.values()];
    const place = all.findIndex((square) => square === stop) + 1;
    const className = surface.selected() ? "target" : "movable";
    return [...all.slice(place), ...all.slice(0, place)].find((square) => square.classList.contains(className));
  }

  element.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in STEPS) moveStop(neighbour(STEPS[key]));
    else if (key === "Enter" || key === " ") surface.activate(stop?.dataset.square ?? "");
    else if (key.toLowerCase() === "n") moveStop(candidate(event.shiftKey));
    else if (key === "Escape" && surface.selected()) surface.select();
    else if (key === "Escape") stop?.blur();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  element.addEventListener("focusin", ({ target }) => {
    hasFocus = true;
    if (target instanceof HTMLElement) moveStop(target, false);
    surface.lightColumn(stop?.dataset.square);
  });
  element.addEventListener("focusout", () => {
    // Turning the board replaces the squares, and must not drop the focus.
    queueMicrotask(() => (hasFocus = element.contains(document.activeElement)));
    surface.lightColumn();
  });

  return {
    focus: () => stop?.focus(),
    /** Finds the stop again among new squares; the first is in the middle of the nearest rank. */
    restore() {
      const cells = grid();
      const nearest = cells[cells.length >> 1].at(-1) ?? [];
      moveStop(squares.get(stop?.dataset.square ?? "") ?? nearest[nearest.length >> 1], hasFocus);
    },
  };
}
