// The ways out for a game: links, PGN and FEN.

import { box, button, download, field, make, showDialog } from "../dom.js";

/** @param {App} app @returns {Promise<string>} */
async function fenOf(app) {
  return (await app.host.ask("position", app.study.line())).fen;
}

/** @param {App} app */
export function saveButtons(app) {
  const save = (/** @type {string} */ extension, /** @type {() => Promise<string>} */ text) =>
    app.notices.attempt("save the game", async () => download(`${app.study.game.variant}.${extension}`, await text()));
  return [
    button("Save PGN", () => save("pgn", () => app.study.pgn())),
    button("Save FEN", () => save("fen", async () => `${await fenOf(app)}\n`)),
  ];
}

/** @param {string} label @param {string} help @param {Promise<string>} text */
function copyable(label, help, text) {
  const input = make("input", { readOnly: true, onfocus: () => input.select() });
  const note = make("small", {}, help);
  text.then(
    (value) => (input.value = value),
    (error) => (note.textContent = `Cannot make this: ${error.message}`),
  );
  const copy = button("Copy", async () => {
    input.select();
    // A host without HTTPS has no clipboard; the text is then chosen for copying by hand.
    await navigator.clipboard?.writeText(input.value).then(
      () => (copy.textContent = "Copied"),
      () => {},
    );
  });
  const send = button("Send", () => navigator.share({ url: input.value }).catch(() => {}));
  send.hidden = !navigator.share || label === "FEN";
  return box("copyable", box("row", field(label, input), copy, send), note);
}

/** @param {App} app */
export function showShare(app) {
  const { library } = app;
  const rows = [
    copyable(
      "Play on",
      "Send this after each move. The other player opens it, moves, and sends a link back.",
      library.playLink(),
    ),
    copyable("Analysis", "The game with its variations and comments, at the position shown.", library.studyLink()),
    copyable("FEN", "The position shown.", fenOf(app)),
  ];
  showDialog("share", "Share", ...rows, box("row", ...saveButtons(app)));
}
