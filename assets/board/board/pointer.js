// Mouse, pen and touch. A finger moves a piece only by a whole tap or drag, so that a swipe can scroll.

/** A pointer that travels fewer pixels than this clicks rather than drags. */
const SLACK = { mouse: 4, touch: 10 };
/** A finger that lands on an empty square, this many squares from the middle of a target, meant the target. */
const FORGIVENESS = 0.85;

/** @param {import("./board.js").Surface} surface */
export function bindPointer(surface) {
  const { element, squares } = surface;
  /** @type {{piece: SVGElement, from: string, x: number, y: number, slack: number} | undefined} */
  let grip;
  /** Whether the click that ends this press has been dealt with already. */
  let isSpent = false;
  let isTouch = false;

  /** @param {MouseEvent} event */
  function squareUnder({ clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    if (!(under instanceof HTMLElement)) return undefined;
    const { square } = under.dataset;
    if (!isTouch || !square || under.firstChild || surface.stepsTo(square).length > 0) return square;
    const distance = (/** @type {string} */ name) => {
      const { x, y, width } = (squares.get(name) ?? under).getBoundingClientRect();
      return Math.hypot(clientX - x - width / 2, clientY - y - width / 2) / width;
    };
    const targets = (surface.scene().moves ?? []).filter(({ from }) => from === surface.selected()).map(({ to }) => to);
    const near = [...new Set(targets)].filter((name) => distance(name) < FORGIVENESS);
    return near.length === 1 ? near[0] : square;
  }

  function release() {
    const piece = grip?.piece;
    grip = undefined;
    // A piece that is dropped is replaced before the next frame, and must not glide back first.
    requestAnimationFrame(() => {
      piece?.classList.remove("lifted");
      piece?.style.removeProperty("transform");
    });
  }

  // The arrow keys are to step through the game after a click, so the squares take no focus from one.
  element.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    [isTouch, isSpent] = [event.pointerType !== "mouse", false];
    const square = squareUnder(event);
    if (!square) return;
    const steps = surface.stepsTo(square);
    const piece = squares.get(square)?.querySelector("svg");
    if (piece && steps.length === 0 && surface.isMovable(square)) {
      grip = { piece, from: square, x: event.pageX, y: event.pageY, slack: SLACK[isTouch ? "touch" : "mouse"] };
      element.setPointerCapture(event.pointerId);
    }
    // A mouse cannot be starting to scroll, so it need not wait for the click. A question has to.
    isSpent = !isTouch && !surface.scene().editor && steps.length < 2 && square !== surface.selected();
    if (isSpent) surface.activate(square);
  });

  element.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (!isTouch || grip) surface.lightColumn(squareUnder(event));
    if (!grip) return;
    const [x, y] = [event.pageX - grip.x, event.pageY - grip.y];
    if (!grip.piece.classList.contains("lifted")) {
      if (Math.hypot(x, y) <= grip.slack) return;
      grip.piece.classList.add("lifted");
      surface.select(grip.from);
    }
    grip.piece.style.transform = `translate(${x}px, ${y}px) scale(${isTouch ? 1.8 : 1.2})`;
  });

  element.addEventListener("pointerup", (event) => {
    if (!event.isPrimary) return;
    if (grip?.piece.classList.contains("lifted")) {
      const square = squareUnder(event);
      isSpent = true;
      if (square !== grip.from) surface.drop(square);
    }
    release();
  });

  element.addEventListener("click", (event) => {
    // A screen reader clicks without a pointer.
    const named = event.target instanceof HTMLElement ? event.target.dataset.square : undefined;
    const square = event.detail === 0 ? named : isSpent ? undefined : squareUnder(event);
    isSpent = false;
    if (square) surface.activate(square);
  });

  // Else Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => grip && event.preventDefault(), { passive: false });
  element.addEventListener("pointercancel", release);
  element.addEventListener("pointerleave", () => surface.lightColumn());
}
