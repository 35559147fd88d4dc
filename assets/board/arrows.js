// Arrows for the hint and the engine's lines. They lie over all the levels, since moves cross them.

import { squares } from "./board.js";
import { changeDetector, find, shape } from "./dom.js";
import { shown, state, watch } from "./store.js";

const canvas = find("arrows", SVGSVGElement);

/** @param {string} name */
function locate(name) {
  const frame = canvas.getBoundingClientRect();
  const square = squares.get(name);
  const { x, y, width } = square?.getBoundingClientRect() ?? frame;
  return { x: x - frame.x + width / 2, y: y - frame.y + width / 2, width, level: square?.parentElement };
}

/**
 * An arrow is straight within a level, and arches from one to another.
 * @param {Route} route
 * @param {string} className
 */
function arrow(route, className) {
  const [from, to] = [locate(route.from), locate(route.to)];
  const arch = from.level === to.level ? 0 : 0.12 * Math.sign(to.x - from.x || 1);
  const bend = { x: (from.x + to.x) / 2 + arch * (to.y - from.y), y: (from.y + to.y) / 2 - arch * (to.x - from.x) };
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  const width = from.width * (className === "other" ? 0.13 : 0.18);
  const head = 2.4 * width;
  const neck = `${to.x - head * Math.cos(angle)} ${to.y - head * Math.sin(angle)}`;
  return shape(
    "g",
    { class: `arrow ${className}${route.afar ? " afar" : ""}` },
    shape("path", { class: "shaft", d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${neck}`, "stroke-width": width }),
    shape("path", {
      class: "head",
      d: `M0 ${-0.65 * head}L${head} 0L0 ${0.65 * head}z`,
      transform: `translate(${neck}) rotate(${(angle * 180) / Math.PI})`,
    }),
  );
}

function draw() {
  const arrows = shown.variations.flatMap(({ steps: [first], rank }) =>
    first ? [arrow(first, rank === 1 ? "best" : "other")] : [],
  );
  canvas.replaceChildren(...arrows, ...(shown.hint ? [arrow(shown.hint, "hint")] : []));
}

const changed = changeDetector();
watch(() => changed(shown.variations, shown.hint, state.flipped) && draw());
new ResizeObserver(draw).observe(find("stage"));
