// The status line, the buttons beside it, and their keys.

import { consult } from "./analysis.js";
import { changeDetector, find, make } from "./dom.js";
import { goTo, undo } from "./game.js";
import { kindWith } from "./guide.js";
import { stepGame } from "./library.js";
import { isThinking } from "./players.js";
import { Seat } from "./seat.js";
import { layout, redraw, shown, state, update, watch } from "./store.js";

const HINT_MILLISECONDS = 500;

const adviser = new Seat("hint");
/** @type {View | undefined} The position for which a hint was asked. */
let puzzle;

function askForHint() {
  puzzle = shown.view;
  redraw();
}

const canGoBack = () => state.cursor > 0;
const canGoOn = () => state.cursor < state.game.plies.length;

/** @type {{button?: string, keys: string[], run: () => void, enabled?: () => boolean}[]} */
const ACTIONS = [
  { button: "first", keys: ["Home", "ArrowUp"], run: () => goTo(0), enabled: canGoBack },
  { button: "previous", keys: ["ArrowLeft"], run: () => goTo(state.cursor - 1), enabled: canGoBack },
  { button: "next", keys: ["ArrowRight"], run: () => goTo(state.cursor + 1), enabled: canGoOn },
  { button: "last", keys: ["End", "ArrowDown"], run: () => goTo(Infinity), enabled: canGoOn },
  { button: "undo", keys: ["u"], run: undo, enabled: () => state.game.plies.length > 0 },
  { button: "hint", keys: ["h"], run: askForHint, enabled: () => !shown.view.verdict },
  { button: "flip", keys: ["f"], run: () => update({ flipped: !state.flipped }) },
  { keys: ["a"], run: () => update({ analysing: !state.analysing }) },
  { keys: ["["], run: () => stepGame(-1) },
  { keys: ["]"], run: () => stepGame(1) },
];

/** @returns {[string, string]} The headline and the rest. */
function status() {
  const { view, selected, hint } = shown;
  if (selected) {
    const { name, summary } = kindWith(selected.kind);
    return [`${name} on ${selected.square}`, selected.frozen ? " is frozen, and cannot move." : `: ${summary}.`];
  }
  if (view.verdict) return [view.verdict.text, ""];
  const turn = `${layout.sides[view.turn]} ${isThinking() && !canGoOn() ? "is thinking…" : "to move"}`;
  const check = view.figures.some((figure) => figure.checked) ? " · Check!" : "";
  return [turn + check, hint ? ` · Try ${hint.text}` : adviser.busy ? " · Looking for a hint…" : ""];
}

for (const { button, run } of ACTIONS) if (button) find(button).onclick = run;

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select, textarea");
  const action = ACTIONS.find(({ keys }) => keys.includes(event.key));
  if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // A move that was clicked would otherwise keep a focus ring while the cursor leaves it.
  if (event.target instanceof HTMLElement && event.target.matches(".move")) event.target.blur();
  action.run();
});

const statusChanged = changeDetector();
watch(() => {
  adviser.want(shown.current && puzzle === shown.view ? consult(state.cursor, HINT_MILLISECONDS) : null, (event) => {
    if (event.type === "best") shown.hint = event.step;
  });
  for (const { button, enabled } of ACTIONS) {
    if (button && enabled) find(button, HTMLButtonElement).disabled = !enabled();
  }
  const [headline, rest] = status();
  if (statusChanged(headline, rest)) find("status").replaceChildren(make("b", {}, headline), rest);
});
