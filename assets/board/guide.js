// The guide to the pieces. It follows the piece chosen on the board.

import { changeDetector, drawing, find, make } from "./dom.js";
import { layout, shown, watch } from "./store.js";

const buttons = layout.kinds.map(({ letter, name }) =>
  make("button", { title: name, ariaLabel: name, onclick: () => explain(letter, 0) }, drawing(letter, 0)),
);

/** @param {string} letter */
export function kindWith(letter) {
  return layout.kinds.find((kind) => kind.letter === letter) ?? layout.kinds[0];
}

/**
 * @param {string} letter
 * @param {number} side
 */
function explain(letter, side) {
  const { name, rules } = kindWith(letter);
  const entries = rules.flatMap(([heading, text]) => [make("dt", {}, heading), make("dd", {}, text)]);
  const title = make("h3", {}, `${name} `, make("small", {}, letter));
  find("rules").replaceChildren(drawing(letter, side), title, make("dl", {}, ...entries));
  for (const button of buttons) button.ariaPressed = String(button.title === name);
}

find("kinds").append(...buttons);
explain(layout.kinds[0].letter, 0);

const changed = changeDetector();
watch(() => changed(shown.selected) && shown.selected && explain(shown.selected.kind, shown.selected.side));
