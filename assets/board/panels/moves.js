// The tree of moves: the main line in two columns, and the variations between its rows.
// It is a flat list of blocks, each kept while it is unchanged, so that a large tree stays quick.

import { showNotes } from "../dialogs/notes.js";
import {
  arrange,
  box,
  button,
  changeDetector,
  figurine,
  iconButton,
  make,
  makeCurrent,
  scroller,
  section,
  setText,
} from "../dom.js";
import { visibleComments } from "../model/comments.js";
import { numberAt, resultAt, turnAt } from "../model/game.js";
import { formatScore } from "../model/score.js";

/** Deeper variations are indented no further. */
const MAX_INDENT = 8;
/** In a tree with more blocks than this, variations have letters, which cost far less than pictures. */
const MAX_ILLUSTRATED = 200;

/** @typedef {{node: TreeNode, path: Path}} Entry */
/** @typedef {{kind: "pair" | "before" | "after" | "line", entries: Entry[], depth: number, opens?: boolean}} Block */

/** @param {Entry} entry */
function childrenOf({ node, path }) {
  return node.children.map((child) => ({ node: child, path: path + child.id }));
}

/** @param {Entry[]} variations @param {Block[]} blocks Gets their blocks, and those of the variations within them. */
function layOutVariations(variations, blocks) {
  const pending = variations.toReversed().map((entry) => ({ choices: [entry], depth: 1, opens: true }));
  for (let task; (task = pending.pop());) {
    const { depth, opens } = task;
    /** @type {Entry[]} */
    const entries = [];
    let { choices } = task;
    for (; choices.length === 1; choices = childrenOf(choices[0])) entries.push(choices[0]);
    const [first, ...others] = choices;
    if (first) {
      entries.push(first);
      pending.push({ choices: childrenOf(first), depth, opens: false });
      for (const entry of others.toReversed()) pending.push({ choices: [entry], depth: depth + 1, opens: true });
    }
    if (entries.length > 0) blocks.push({ kind: "line", entries, depth, opens });
  }
}

/** @param {Game} game */
function layOut(game) {
  /** @type {Block[]} */
  const blocks = [];
  const note = (/** @type {"before" | "after"} */ kind, /** @type {Entry} */ entry) =>
    visibleComments(kind === "before" ? entry.node.introduction : entry.node.comments).length > 0 &&
    blocks.push({ kind, entries: [entry], depth: 0 });
  const root = { node: game.tree.root, path: "" };
  note("after", root);
  for (let [main, ...variations] = childrenOf(root); main; [main, ...variations] = childrenOf(main)) {
    note("before", main);
    const previous = blocks.at(-1);
    if (previous?.kind === "pair" && turnAt(game, main.path.length) === 0) previous.entries.push(main);
    else blocks.push({ kind: "pair", entries: [main], depth: 0 });
    note("after", main);
    layOutVariations(variations, blocks);
  }
  return blocks;
}

/** All that a block's looks depend on. @param {Block} block */
function signatureOf({ entries, depth, opens }) {
  const parts = entries.map(
    ({ node: { id, code, marks, comments, introduction, opinion } }) =>
      `${id}${code}${marks?.map(({ symbol }) => symbol)}${comments}|${introduction}${opinion}`,
  );
  return `${depth}${opens}${parts}`;
}

/** @param {App} app @param {boolean} isEditable @returns {Panel} */
export function createMoves(app, isEditable) {
  const { study, library } = app;
  const [list, footer] = [scroller("moves"), box("result")];
  /** @type {WeakMap<TreeNode, HTMLElement>} */
  const buttons = new WeakMap();
  /** @type {Record<Block["kind"], WeakMap<TreeNode, {signature: string, element: HTMLElement}>>} */
  const made = { pair: new WeakMap(), before: new WeakMap(), after: new WeakMap(), line: new WeakMap() };
  const [edited, moved] = [changeDetector(), changeDetector()];
  list.dataset.empty = "No moves yet.";

  /** @param {Entry} entry @param {string} number */
  function moveButton({ node, path }, number = "", hasPicture = true) {
    const marks = node.marks ?? [];
    const symbols = marks.map(({ symbol, ofMove }) => (ofMove ? symbol : ` ${symbol}`)).join("");
    const element = make("button", {
      className: "move",
      tabIndex: -1,
      value: node.text + symbols,
      onclick: () => study.goTo(path),
    });
    if (number) element.append(make("small", {}, number));
    element.append(...(hasPicture ? figurine(node.text, 1 - turnAt(study.game, path.length)) : [node.text]), symbols);
    element.dataset.mark = marks.find(({ ofMove }) => ofMove)?.symbol ?? "";
    buttons.set(node, element);
    return element;
  }

  /** @param {string[] | undefined} comments */
  const remarks = (comments) => visibleComments(comments).map((text) => make("span", { className: "remark" }, text));

  /** @param {Block} block @param {boolean} hasPictures */
  function build({ kind, entries, depth, opens }, hasPictures) {
    const [{ node, path }] = entries;
    const { origin } = study.game;
    if (kind === "before" || kind === "after")
      return box("comment", ...remarks(kind === "before" ? node.introduction : node.comments));
    if (kind === "pair") {
      const cells = entries.map((entry) => moveButton(entry));
      entries.forEach(
        ({ node: { opinion } }, index) =>
          opinion !== undefined && cells[index].append(make("small", { className: "opinion" }, formatScore(opinion))),
      );
      const gap = turnAt(study.game, path.length) === 0 ? [make("span", { className: "gap" }, "…")] : [];
      return box(
        "pair",
        make("span", { className: "number" }, numberAt(origin, path.length).slice(0, -1)),
        ...gap,
        ...cells,
      );
    }
    const element = box(opens ? "branch opens" : "branch");
    element.style.setProperty("--depth", String(Math.min(depth, MAX_INDENT)));
    entries.forEach((entry, index) => {
      const isNumbered = index === 0 || turnAt(study.game, entry.path.length) === 1;
      element.append(
        ...remarks(entry.node.introduction),
        moveButton(entry, isNumbered ? numberAt(origin, entry.path.length) : "", hasPictures),
        ...remarks(entry.node.comments),
      );
    });
    return element;
  }

  function rebuild() {
    const { game } = study;
    const elements = layOut(game).map((block, _, blocks) => {
      const [cache, { node }, signature] = [made[block.kind], block.entries[0], signatureOf(block)];
      const known = cache.get(node);
      // A move that has been in another block since has a newer button.
      const holds = known?.signature === signature && known.element.parentNode === list;
      const entry = holds ? known : { signature, element: build(block, blocks.length <= MAX_ILLUSTRATED) };
      cache.set(node, entry);
      return entry.element;
    });
    const result = resultAt(game, game.tree.at(game.tree.end()));
    setText(footer, result ?? "");
    arrange(list, result ? [...elements, footer] : elements);
  }

  const isVariation = () => !study.game.tree.end().startsWith(study.path);
  const promote = (/** @type {boolean} */ wholly) => study.edit(({ tree }) => tree.promote(study.path, { wholly }));
  const restore = button("Restore", () => study.restore(), "small");
  restore.title = "Bring back the moves that were deleted last";
  const comment = iconButton("comment", "Comment and marks", () => showNotes(app));
  const [raise, adopt] = [
    iconButton("promote", "Promote the variation", () => promote(false)),
    iconButton("main", "Make it the main line", () => promote(true)),
  ];
  const cut = iconButton("delete", "Delete from here", () => study.cut());
  const place = make("small");
  const stepper = box(
    "stepper",
    iconButton("previous", "Previous game", () => library.step(-1)),
    place,
    iconButton("next", "Next game", () => library.step(1)),
  );

  function render() {
    stepper.hidden = library.chosen === undefined;
    setText(place, `Game ${(library.chosen ?? 0) + 1} of ${library.file?.index.rows.length.toLocaleString("en")}`);
    if (edited(study.revision)) rebuild();
    if (!moved(study.revision, study.path, app.visits)) return;
    makeCurrent(list, buttons.get(study.node));
    if (!study.path) list.scrollTop = 0;
    restore.hidden = study.game.cuts.length === 0;
    raise.disabled = adopt.disabled = !isVariation();
    cut.disabled = !study.path;
  }

  return {
    element: section(
      "moves-panel",
      "Moves",
      isEditable ? [restore, comment, raise, adopt, cut] : [restore],
      list,
      stepper,
    ),
    render,
  };
}
