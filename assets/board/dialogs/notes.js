// The dialog for the comment and marks of a move. What is typed is stored at once.

import { box, button, make, showDialog } from "../dom.js";
import { visibleComments } from "../model/comments.js";
import { numberAt } from "../model/game.js";

/** @type {Record<string, string>} */
const MEANINGS = {
  "!": "Good move",
  "?": "Mistake",
  "!!": "Brilliant move",
  "??": "Blunder",
  "!?": "Interesting move",
  "?!": "Inaccuracy",
  "=": "Equal position",
  "∞": "Unclear position",
  "+=": "First is slightly better",
  "=+": "Second is slightly better",
  "±": "First is better",
  "∓": "Second is better",
  "+-": "First is winning",
  "-+": "Second is winning",
};

/** @param {App} app */
export function showNotes(app) {
  const { study } = app;
  const { node, path, game } = study;
  const { sides } = app.gameLayout;

  /** What programs wrote is not shown, and stays as it is. @param {"comments" | "introduction"} key @param {string} label */
  function editor(key, label) {
    const isShown = (/** @type {string} */ text) => visibleComments([text]).length > 0;
    const hidden = (node[key] ?? []).filter((text) => !isShown(text));
    const area = make("textarea", {
      ariaLabel: label,
      placeholder: label,
      value: (node[key] ?? []).filter(isShown).join("\n"),
    });
    area.oninput = () => study.edit(() => (node[key] = [...hidden, area.value.trim()].filter(Boolean)));
    return area;
  }

  const has = (/** @type {Mark} */ mark) => Boolean(node.marks?.some(({ symbol }) => symbol === mark.symbol));
  const refresh = () =>
    buttons.forEach((element, index) => (element.ariaPressed = String(has(app.setup.marks[index]))));
  const buttons = app.setup.marks.map((mark) => {
    const element = button(mark.symbol, () => {
      const isRival = (/** @type {Mark} */ other) => other.ofMove === mark.ofMove && other.symbol in MEANINGS;
      const marks = [...(node.marks ?? []).filter((other) => !isRival(other)), ...(has(mark) ? [] : [mark])];
      study.edit(() => (node.marks = marks.sort((a, b) => Number(b.ofMove) - Number(a.ofMove))));
      refresh();
    });
    element.title = element.ariaLabel = MEANINGS[mark.symbol].replace("First", sides[0]).replace("Second", sides[1]);
    return element;
  });
  refresh();

  const comment = editor("comments", "Comment");
  const before = node.introduction?.length ? [editor("introduction", "Comment before the move")] : [];
  const title = path ? `${numberAt(game.origin, path.length)} ${node.text}` : "Before the first move";
  const dialog = showDialog(
    "notes",
    title,
    ...before,
    comment,
    ...(path ? [box("marks", ...buttons)] : []),
    button("Done", () => dialog.close(), "primary"),
  );
  comment.focus();
}
