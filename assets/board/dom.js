// Small helpers for the document. Text always goes in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} id */
export function find(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page lacks #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...Content} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} className @param {...Content} children */
export function box(className, ...children) {
  return make("div", { className }, ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Content} children
 */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** The picture of a piece. @param {string} kind @param {number} side */
export function drawing(kind, side) {
  const attributes = { class: `drawing side-${side}`, "data-piece": `${side}${kind}`, "aria-hidden": "true" };
  return shape("svg", attributes, shape("use", { href: `#piece-${kind}` }));
}

/** A move with its piece's picture in place of the letter. @param {string} text @param {number} side */
export function figurine(text, side) {
  if (!/^[A-Z](?!-)/.test(text)) return [text];
  const picture = Object.assign(drawing(text[0], side), { role: "img", ariaHidden: null, ariaLabel: text[0] });
  return [picture, text.slice(1)];
}

/** @param {string} name */
export function icon(name) {
  return shape("svg", { class: "icon", "aria-hidden": "true" }, shape("use", { href: `#icon-${name}` }));
}

/** @param {string} label @param {() => unknown} run */
export function button(label, run, className = "") {
  return make("button", { type: "button", className, onclick: () => run() }, label);
}

/** @param {string} name @param {string} label @param {() => unknown} run */
export function iconButton(name, label, run) {
  const properties = { className: "plain", title: label, ariaLabel: label, onclick: () => run() };
  return make("button", { type: "button", ...properties }, icon(name));
}

/**
 * @param {string} label
 * @param {[string | number, string][]} choices Each value with its text.
 * @param {string | number} value
 * @param {(value: string) => unknown} choose
 */
export function menu(label, choices, value, choose = () => {}) {
  const select = make("select", { ariaLabel: label }, ...choices.map(([key, text]) => new Option(text, String(key))));
  select.selectedIndex = Math.max(
    0,
    choices.findIndex(([key]) => String(key) === String(value)),
  );
  select.onchange = () => choose(select.value);
  return select;
}

/** @param {string} label @param {...Content} controls */
export function field(label, ...controls) {
  return make("label", { className: "field" }, make("span", {}, label), ...controls);
}

/** @param {string} id @param {string} title @param {Content[]} extras Beside the title. @param {...Content} children */
export function section(id, title, extras, ...children) {
  const head = box("head", make("h2", {}, title), ...extras);
  return make("section", { id, ariaLabel: title }, head, ...children);
}

/** An area that scrolls, and that the keyboard can therefore reach. @param {string} id @param {...Content} children */
export function scroller(id, ...children) {
  return make("div", { id, className: "scroller", tabIndex: 0 }, ...children);
}

/** Shows a dialog until it is dismissed. @param {string} id @param {string} title @param {...Content} children */
export function showDialog(id, title, ...children) {
  const head = box(
    "head",
    make("h2", {}, title),
    iconButton("close", "Close", () => dialog.close()),
  );
  const dialog = make("dialog", { id, ariaLabel: title }, head, box("content", ...children));
  dialog.onclose = () => dialog.remove();
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Makes these the children, and leaves alone those that are already. @param {Element} parent @param {Element[]} children */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** Marks a list's current item, and scrolls the list (not the page) to it. @param {Element} list @param {Element} [item] */
export function makeCurrent(list, item) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!item) return;
  item.ariaCurrent = "true";
  requestAnimationFrame(() => {
    const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
    const margin = Math.min(inner.height, (outer.height - inner.height) / 2);
    if (inner.top - margin < outer.top) list.scrollTop -= outer.top - inner.top + margin;
    else if (inner.bottom + margin > outer.bottom) list.scrollTop += inner.bottom + margin - outer.bottom;
  });
}

/**
 * Makes a function that tells whether its arguments differ from those of its previous call.
 * @returns {(...values: unknown[]) => boolean}
 */
export function changeDetector() {
  /** @type {unknown[] | undefined} */
  let previous;
  return (...values) => {
    const differs = values.length !== previous?.length || values.some((value, index) => value !== previous?.[index]);
    previous = values;
    return differs;
  };
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  make("a", { href, download: name }).click();
  // Some browsers read the file only after this task.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A button that lets the user choose a file. @param {string} label @param {(file: File) => unknown} use */
export function fileButton(label, use) {
  const input = make("input", { type: "file", hidden: true });
  input.onchange = () => {
    const file = input.files?.[0];
    // Otherwise choosing the same file again would be no change.
    input.value = "";
    if (file) use(file);
  };
  return [button(label, () => input.click()), input];
}

/** @param {string} text */
export function capitalised(text) {
  return text.replace(/^./, (initial) => initial.toUpperCase());
}
