// The dialog that explains the marks on the board and the keys.

import { box, button, make, showDialog } from "../dom.js";

const MARKS = [
  ["target", "The chosen piece can move here"],
  ["target capture", "It can capture here"],
  ["target capture afar", "The Dragon can capture here from afar"],
  ["target threat", "An enemy piece could go here"],
  ["last", "The last move, and all that it changed"],
  ["frozen", "Frozen by the Basilisk below"],
  ["checked", "Check"],
  ["column", "Above or below the pointer"],
];
const BOARD_KEYS = [
  [["←", "↑", "↓", "→"], "Another square"],
  [["PageUp", "PageDown"], "Another level"],
  [["n"], "The next piece that can move, or its next target"],
  [["Enter"], "Choose the piece, or move it here"],
  [["Escape"], "Let the piece go, or leave the squares"],
];
/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/** @param {string} title @param {[Content[], string][]} rows */
function table(title, rows) {
  const entries = rows.flatMap(([term, text]) => [make("dt", {}, ...term), make("dd", {}, text)]);
  return make("div", {}, make("h3", {}, title), make("dl", {}, ...entries));
}

/** @param {Command[]} commands @param {() => void} switchTheme */
export function showHelp(commands, switchTheme) {
  const caps = (/** @type {string | string[]} */ keys) =>
    [keys].flat().map((key) => make("kbd", {}, ARROWS[key] ?? key));
  showDialog(
    "help",
    "Help",
    table(
      "On the board",
      MARKS.map(([marks, text]) => [[box("level-0", box(`square ${marks}`))], text]),
    ),
    table(
      "Keys",
      commands.flatMap(({ keys, label }) => (keys ? [[caps(keys), label]] : [])),
    ),
    table(
      "Keys on the squares",
      BOARD_KEYS.map(([keys, text]) => [caps(keys), `${text}`]),
    ),
    button("Light or dark", switchTheme),
  );
}
