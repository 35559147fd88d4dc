// The games that the browser keeps, those of the open file, and the way in for more.

import { saveButtons } from "../dialogs/share.js";
import {
  box,
  button,
  capitalised,
  changeDetector,
  fileButton,
  iconButton,
  make,
  makeCurrent,
  menu,
  scroller,
  section,
  setText,
} from "../dom.js";
import { ownSide } from "../model/game.js";
import { createTable } from "./table.js";

/** The games listed at a time; scrolling brings more. */
const PAGE = 100;

/** @param {string} lead @param {string[]} names @param {string} result @param {number} plies @param {() => unknown} open */
function gameButton(lead, names, result, plies, open) {
  const cells = [
    make("small", {}, lead),
    make("span", {}, names.join(" – ")),
    make("span", {}, result.replace("1/2-1/2", "½-½")),
  ];
  return make(
    "button",
    { className: "game", title: names.join(" – "), onclick: open },
    ...cells,
    make("small", { title: "Moves" }, `${Math.ceil(plies / 2)}`),
  );
}

/** A list that makes its rows only as they come near. @param {string} id @param {string} emptiness */
function createList(id, emptiness) {
  const element = scroller(id);
  element.dataset.empty = emptiness;
  let [count, makeRow] = [0, (/** @type {number} */ place) => /** @type {Element} */ (box(`${place}`))];
  const grow = (/** @type {number} */ wanted) => {
    for (let place = element.childElementCount; place < Math.min(wanted, count); place++)
      element.append(makeRow(place));
  };
  element.onscroll = () =>
    element.scrollTop + 2 * element.clientHeight > element.scrollHeight && grow(element.childElementCount + PAGE);
  return {
    element,
    /** @param {number} length @param {(place: number) => Element} row */
    fill(length, row) {
      [count, makeRow] = [length, row];
      element.replaceChildren();
      grow(PAGE);
    },
    /** Marks a row; one that is far below is marked when it is made. @param {number} place */
    mark(place) {
      if (place < element.childElementCount + 10 * PAGE) grow(place + 1);
      makeCurrent(element, element.children[place]);
    },
  };
}

/** On a phone this screen has no room for the board. @param {App} app */
function bringIntoView(app) {
  if (!document.getElementById("stage")?.offsetParent) app.show(app.study.game.live ? "play" : "analyse");
}

/** @param {App} app @returns {Panel} */
function createKept(app) {
  const { archive, study, notices } = app;
  const [list, changed] = [
    createList("kept", "Each game that you play, open or change is kept here."),
    changeDetector(),
  ];

  /** @param {string} id */
  const open = (id) =>
    notices.attempt("open the game", async () => {
      const game = await archive.load(id);
      if (!game) throw new Error("it has been deleted");
      study.open(game, game.live ? game.head : "");
      if (ownSide(game) !== undefined) app.update({ flipped: ownSide(game) === 1 });
      bringIntoView(app);
    });

  /** @param {string} id */
  const remove = (id) =>
    notices.attempt("delete the game", async () => {
      const game = await archive.load(id);
      if (!game || !confirm("Delete this game for good?")) return;
      await archive.remove(id);
      app.redraw();
    });

  /** @param {Summary} summary */
  function row({ id, variant, names, result, plies, updated }) {
    const day = new Date(updated).toLocaleDateString("en", { month: "short", day: "numeric" });
    const players = names.map((name, side) => (name === "?" ? app.layout(variant).sides[side] : name));
    if (variant !== app.setup.variants[0].name) players[0] = `${capitalised(variant)}: ${players[0]}`;
    const bin = Object.assign(
      iconButton("delete", "Delete the game", () => remove(id)),
      { disabled: id === study.game.id },
    );
    return box(
      "row",
      gameButton(day, players, result, plies, () => open(id)),
      bin,
    );
  }

  function render() {
    if (!changed(archive.revision, study.game)) return;
    const summaries = archive.summaries();
    list.fill(summaries.length, (place) => row(summaries[place]));
    list.mark(summaries.findIndex(({ id }) => id === study.game.id));
  }

  return { element: section("kept-panel", "Your games", [], list.element), render };
}

/** @param {App} app @returns {Panel} */
function createFile(app) {
  const { library } = app;
  const list = createList("games", "The games of a PGN or EPD file are listed here.");
  const [count, changed, chose, opened] = [
    make("small", { id: "game-count" }),
    changeDetector(),
    changeDetector(),
    changeDetector(),
  ];
  const refilter = () => library.setFilter([text.value, result.value, colour.value].join(" "));
  const text = make("input", {
    id: "filter",
    type: "search",
    placeholder: "Player, result or number",
    ariaLabel: "Filter the games",
    oninput: refilter,
  });
  const result = menu(
    "Result",
    [
      ["", "Any result"],
      ["wins", "Wins"],
      ["losses", "Losses"],
      ["draws", "Draws"],
    ],
    "",
    refilter,
  );
  const colour = menu(
    "Colour",
    [
      ["", "Any colour"],
      ["as white", "As White"],
      ["as black", "As Black"],
    ],
    "",
    refilter,
  );
  const filters = box("row filters", text, result, colour);

  function render() {
    const { matches, chosen } = library;
    const rows = library.file?.index.rows ?? [];
    filters.hidden = !library.file;
    if (opened(library.file)) text.value = result.value = colour.value = "";
    app.gameLayout.sides.forEach((side, index) => setText(colour.options[index + 1], `As ${side}`));
    setText(
      count,
      library.file ? `${matches.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")} games` : "",
    );
    if (changed(matches)) {
      list.fill(matches.length, (place) => {
        const index = matches[place];
        const [white, black, outcome, plies] = rows[index];
        const open = () => library.choose(index).then(() => library.chosen === index && bringIntoView(app));
        return Object.assign(gameButton(`${index + 1}`, [white, black], outcome, plies, open), {
          ariaCurrent: index === library.chosen ? "true" : null,
        });
      });
    }
    if (chose(matches, chosen, app.visits)) list.mark(matches.indexOf(chosen ?? -1));
  }

  return { element: section("file-panel", "File", [count], filters, list.element), render };
}

/** @param {App} app @returns {Task} */
export function createGames(app) {
  const table = createTable(app, () => false);
  const pasted = make("textarea", {
    placeholder: "Paste PGN, a FEN or a link",
    ariaLabel: "PGN, FEN or link",
    spellcheck: false,
  });
  const inward = [
    box("row", ...fileButton("Open file", (file) => app.library.load(file)), ...saveButtons(app)),
    pasted,
    button("Load", () => app.library.loadText(pasted.value)),
  ];
  const exchange = section(
    "exchange",
    "Open and save",
    [],
    box("content", ...inward, make("small", {}, "A file can also be dropped anywhere on the page.")),
  );
  const onward = () => [
    button("Play on", () => app.show("play"), "small"),
    button("Analyse", () => app.show("analyse"), "small primary"),
  ];
  return {
    ...table,
    panels: [createKept(app), createFile(app), { element: exchange, render() {} }],
    line: undefined,
    headline: () => [...table.headline(), ...onward()],
  };
}
