// How each kind of piece moves. It follows the piece that is chosen on the board.

import { box, changeDetector, drawing, make, scroller } from "../dom.js";

/** @param {Layout} layout @param {string} letter @param {number} side */
export function rulesOf({ kinds }, letter, side) {
  const { name, rules, ...kind } = kinds.find((other) => other.letter === letter) ?? kinds[0];
  const entries = rules.map(([heading, text]) => make("p", {}, make("b", {}, heading), text));
  return box(
    "rules",
    drawing(kind.letter, side),
    make("div", {}, make("h2", {}, name, make("small", {}, kind.letter)), ...entries),
  );
}

/** @param {App} app @param {() => string} variant @returns {Panel} */
export function createGuide(app, variant) {
  const [kinds, rules] = [box("kinds"), scroller("")];
  const [changed, chose] = [changeDetector(), changeDetector()];
  rules.removeAttribute("id");

  /** @param {string} letter */
  function explain(letter, side = 0) {
    rules.replaceChildren(rulesOf(app.layout(variant()), letter, side));
    for (const button of kinds.querySelectorAll("button")) button.ariaPressed = String(button.name === letter);
  }

  function render() {
    const [layout, { selected }] = [app.layout(variant()), app];
    if (changed(layout)) {
      const choice = (/** @type {Kind} */ { letter, name }) =>
        make(
          "button",
          { name: letter, title: name, ariaLabel: name, onclick: () => explain(letter) },
          drawing(letter, 0),
        );
      kinds.replaceChildren(...layout.kinds.map(choice));
      explain(layout.kinds[0].letter);
    }
    if (chose(selected?.square) && selected) explain(selected.kind, selected.side);
  }

  return { element: make("section", { className: "guide", ariaLabel: "The pieces" }, kinds, rules), render };
}
