// Arrows lie over all the levels, since moves cross them.

import { shape } from "../dom.js";

/** @param {SVGSVGElement} overlay @param {Map<string, HTMLElement>} squares @param {Arrow[]} arrows */
export function drawArrows(overlay, squares, arrows) {
  /** @param {string} name */
  function locate(name) {
    const [frame, square] = [overlay.getBoundingClientRect(), squares.get(name)];
    const { x, y, width } = square?.getBoundingClientRect() ?? frame;
    return { x: x - frame.x + width / 2, y: y - frame.y + width / 2, width, level: square?.closest(".level") };
  }

  /** An arrow is straight within a level, and arches from one to another. @param {Arrow} arrow */
  function draw({ route, brush }) {
    const [from, to] = [locate(route.from), locate(route.to)];
    const arch = from.level === to.level ? 0 : 0.12 * Math.sign(to.x - from.x || 1);
    const bend = { x: (from.x + to.x) / 2 + arch * (to.y - from.y), y: (from.y + to.y) / 2 - arch * (to.x - from.x) };
    const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
    const width = from.width * (brush === "other" ? 0.13 : 0.18);
    const head = 2.4 * width;
    const neck = `${to.x - head * Math.cos(angle)} ${to.y - head * Math.sin(angle)}`;
    const transform = `translate(${neck}) rotate(${(angle * 180) / Math.PI})`;
    return shape(
      "g",
      { class: `arrow ${brush}${route.afar ? " afar" : ""}` },
      shape("path", { class: "shaft", d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${neck}`, "stroke-width": width }),
      shape("path", { class: "point", d: `M0 ${-0.65 * head}L${head} 0L0 ${0.65 * head}z`, transform }),
    );
  }

  overlay.replaceChildren(...arrows.map(draw));
}
