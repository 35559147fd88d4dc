// Loading and saving FEN and PGN, and the list of a file's games.

import { ask, Refusal } from "./api.js";
import { find, make, makeCurrent } from "./dom.js";
import { download, onFile, shelve, unshelve } from "./files.js";
import { begin, lineTo } from "./game.js";
import { attempt, dismiss, notify } from "./notice.js";
import { gameFrom, setup, shown, state, update, watch } from "./store.js";

/** The games listed at a time; scrolling brings more. */
const PAGE = 100;
/** How much of a text is looked at to tell FEN from PGN. */
const SNIFFED_BYTES = 4096;
/** A FEN begins with ranks joined by slashes. */
const FEN = /^\s*\w+\/\w+\/\w+\//;
/** The server's limit, checked here to spare the upload. */
const FILE_LIMIT = 2 ** 30;
/** The status with which the server asks for a file again. */
const GONE = 410;
/** A loaded game is looked at, not played on by the engines. */
const BY_HAND = { automatic: [false, false] };

const list = find("games");
const filter = find("filter", HTMLInputElement);

/** @type {{file: Blob, index: LibraryIndex} | undefined} */
let library;
/** @type {number[]} The games that pass the filter. */
let matches = [];
let latestChoice = 0;

/**
 * @param {NonNullable<typeof library>} source
 * @param {number} index
 */
function fetchGame(source, index) {
  /** @type {() => Promise<Game>} */
  const request = () => ask("game", { library: source.index.id, index });
  return request().catch(async (error) => {
    if (!(error instanceof Refusal && error.status === GONE)) throw error;
    source.index = await ask("library", source.file);
    return request();
  });
}

/** @param {number} index */
async function choose(index) {
  if (!library || !state.library || !library.index.rows[index]) return;
  const choice = ++latestChoice;
  update({ library: { ...state.library, index } });
  markChosen();
  const game = await fetchGame(library, index);
  if (choice === latestChoice) begin(game, BY_HAND);
}

/** @param {number} index */
function open(index) {
  return attempt(`open game ${index + 1}`, () => choose(index));
}

/**
 * Opens a later or earlier game among those that pass the filter.
 * @param {number} offset
 */
export function stepGame(offset) {
  const index = matches[matches.indexOf(state.library?.index ?? -1) + offset];
  if (index !== undefined) open(index);
}

function markChosen() {
  const place = matches.indexOf(state.library?.index ?? -1);
  if (place === list.childElementCount) listMore();
  makeCurrent(list, list.querySelectorAll("button")[place]);
}

function listMore() {
  const rows = library?.index.rows ?? [];
  for (const index of matches.slice(list.childElementCount, list.childElementCount + PAGE)) {
    const [white, black, result, plies] = rows[index];
    const names = `${white} – ${black}`;
    const cells = [make("small", {}, `${index + 1}`), make("span", {}, names), make("span", {}, result)];
    const length = make("small", { title: "Moves" }, `${Math.ceil(plies / 2)}`);
    list.append(make("button", { title: names, onclick: () => open(index) }, ...cells, length));
  }
}

function listMatches() {
  const rows = library?.index.rows ?? [];
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  matches = [...rows.keys()].filter((index) => {
    const [white, black, result] = rows[index];
    const names = `${white} ${black}`.toLowerCase();
    return words.every((word) => word === `${index + 1}` || word === result || names.includes(word));
  });
  find("library").hidden = !library;
  find("game-count").textContent = `${matches.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")} games`;
  list.replaceChildren();
  listMore();
  markChosen();
}

/** @param {Blob} file */
async function loadPgn(file) {
  if (file.size > FILE_LIMIT) throw new Error("the limit is 1 GiB");
  /** @type {{file: Blob, index: LibraryIndex}} */
  const source = { file, index: await ask("library", file) };
  const { rows, fault } = source.index;
  if (fault) notify(`The file could not be read beyond game ${rows.length}: ${fault}`);
  if (rows.length === 1) return begin(await fetchGame(source, 0), BY_HAND);
  const key = `/library/${crypto.randomUUID()}`;
  library = source;
  filter.value = "";
  update({ library: { key, index: 0 }, tab: "files" });
  listMatches();
  await open(0);
  await attempt("keep the file for a reload", async () => {
    await shelve(key, file);
    // The browser stops reading a chosen file once it changes, as it does while a match is running.
    source.file = (await unshelve(key)) ?? file;
  });
}

/** @param {Blob} file FEN or PGN. */
function load(file) {
  dismiss();
  return attempt(`load ${file instanceof File ? file.name : "the text"}`, async () => {
    const beginning = await file.slice(0, SNIFFED_BYTES).text();
    if (FEN.test(beginning)) begin(gameFrom(await ask("position", { fen: beginning.trim() })), BY_HAND);
    else await loadPgn(file);
  });
}

async function savePgn() {
  const { tags, plies } = state.game;
  const game = { line: lineTo(plies.length), tags, comments: plies.map((ply) => ply.comments) };
  download(`${setup.variant}.pgn`, await ask("export", game));
}

const fen = find("fen", HTMLInputElement);
fen.onfocus = () => fen.select();
watch(() => fen.value === shown.view.fen || (fen.value = shown.view.fen));

onFile("open", "game-file", load);
find("load").onclick = () => load(new Blob([find("pasted", HTMLTextAreaElement).value]));
find("save-pgn").onclick = () => attempt("save the game", savePgn);
find("save-fen").onclick = () => download(`${setup.variant}.fen`, `${shown.view.fen}\n`);
filter.oninput = listMatches;
list.onscroll = () => list.scrollTop + 2 * list.clientHeight > list.scrollHeight && listMore();

document.addEventListener("paste", ({ target, clipboardData }) => {
  const text = clipboardData?.getData("text");
  if (text && !(target instanceof Element && target.matches("input, textarea"))) load(new Blob([text]));
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  load(file);
});

attempt("reopen the file of games", async () => {
  const key = state.library?.key;
  const file = key && (await unshelve(key));
  if (!file) return;
  /** @type {LibraryIndex} */
  const index = await ask("library", file);
  library ??= { file, index };
  listMatches();
});
