// Small helpers for the document. Text always goes in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";

/**
 * The element with this id, which must be of this type.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (element));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Node} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * The picture of a piece.
 * @param {string} kind
 * @param {number} side
 */
export function drawing(kind, side) {
  const attributes = { class: `drawing side-${side}`, "data-piece": `${side}${kind}`, "aria-hidden": "true" };
  return shape("svg", attributes, shape("use", { href: `#piece-${kind}` }));
}

/**
 * Marks one of a list's items as the current one, and scrolls the list (not the page) to it.
 * @param {HTMLElement} list
 * @param {HTMLElement | undefined} item
 */
export function makeCurrent(list, item) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!item) return;
  item.ariaCurrent = "true";
  const lowest = item.offsetTop + 2 * item.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), item.offsetTop);
}

/**
 * Makes a function that tells whether its arguments differ from those of its previous call.
 * @returns {(...values: unknown[]) => boolean}
 */
export function changeDetector() {
  /** @type {unknown[] | undefined} */
  let previous;
  return (...values) => {
    const differs = values.some((value, index) => !previous || value !== previous[index]);
    previous = values;
    return differs;
  };
}
