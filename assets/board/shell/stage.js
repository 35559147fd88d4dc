// The board of the task that is shown, with the status line, typed moves and what a screen reader is told.

import { createBoard } from "../board/board.js";
import { changeDetector, drawing, find, make, setText, showDialog } from "../dom.js";
import { share } from "../model/score.js";
import { describe } from "../refusal.js";

/** @param {Layout} layout @param {string | null} letter */
function kindOf(layout, letter) {
  return layout.kinds.find((kind) => kind.letter === letter) ?? layout.kinds[0];
}

/** Leaves the line alone if it says the same, so that its buttons can be pressed. @param {HTMLElement} line @param {Content[]} content */
function fill(line, content) {
  const next = make("p", {}, ...content);
  if (next.textContent !== line.textContent) line.replaceChildren(...next.childNodes);
}

/** @param {App} app @param {() => Task} task @param {(layout: Layout) => void} wear */
export function createStage(app, task, wear) {
  const [element, typed] = [find("stage"), /** @type {HTMLInputElement} */ (find("typed"))];
  const [changedGame, moved, chose, left] = Array.from({ length: 4 }, changeDetector);
  /** @type {ReturnType<typeof createBoard> | undefined} */
  let board;
  /** @type {HTMLDialogElement | undefined} */
  let question;
  /** Why the typed move was refused. */
  let complaint = "";
  const layout = () => app.layout(task().variant());

  /** @param {Step[]} steps */
  function move(steps) {
    if (steps.length === 1) return task().move?.(steps[0]);
    const buttons = steps.map((step) => {
      const { name, letter } = kindOf(layout(), step.promotion);
      const onclick = () => {
        question?.close();
        task().move?.(step);
      };
      return make("button", { ariaLabel: name, title: name, onclick }, drawing(letter, app.viewer.view.turn));
    });
    question = showDialog("promotion", "Promote to", ...buttons);
    buttons[0].focus();
  }

  function detail() {
    const figure = app.selected;
    if (complaint) return [make("span", { className: "bad" }, complaint)];
    if (!figure) return task().detail?.() ?? [];
    const { name, summary } = kindOf(layout(), figure.kind);
    return [
      make("b", {}, `${name} on ${figure.square}`),
      figure.frozen ? " is frozen, and cannot move." : `: ${summary}.`,
    ];
  }

  /** @param {Figure[]} figures */
  function census(figures) {
    const lines = layout().sides.map((name, side) => {
      const squaresOf = (/** @type {Kind} */ { letter }) =>
        figures.filter((figure) => figure.side === side && figure.kind === letter).map(({ square }) => square);
      const kinds = layout().kinds.filter((kind) => squaresOf(kind).length > 0);
      return make(
        "p",
        {},
        `${name}: ${kinds.map((kind) => `${kind.name} on ${squaresOf(kind).join(", ")}`).join("; ")}.`,
      );
    });
    find("census").replaceChildren(...lines);
  }

  typed.oninput = () => {
    complaint = "";
    const text = typed.value.toLowerCase().replace(/^[a-z](?=\d[a-z])/, "");
    board?.select(
      task()
        .scene()
        .moves?.find(({ from }) => text.startsWith(from))?.from,
    );
  };
  typed.addEventListener("keydown", ({ key }) => key === "Escape" && typed.blur());
  typed.onblur = () => {
    complaint = "";
    app.redraw();
  };
  find("typing").onsubmit = async (event) => {
    event.preventDefault();
    const { view } = app.viewer;
    try {
      /** @type {Step} */
      const { code } = await app.host.ask("move", { line: task().line?.(), text: typed.value });
      const step = task()
        .scene()
        .moves?.find((other) => other.code === code);
      if (!step || view !== app.viewer.view) throw new Error("you cannot make that move now");
      typed.value = "";
      board?.select();
      move([step]);
    } catch (error) {
      complaint = describe(error);
      app.redraw();
    }
  };

  function render() {
    if (changedGame(layout())) {
      board?.destroy();
      wear(layout());
      board = createBoard(element, { layout: layout(), onMove: move, onSelect: () => app.redraw() });
    }
    // A piece stays chosen while the opponent moves, and at no other change of position.
    const {
      study: { game, path },
      settings,
    } = app;
    if (left(task(), game, settings.lesson, settings.screen === "play" && path === game.head ? null : path))
      board?.select();
    const scene = task().scene();
    const { view, isCurrent } = app.viewer;
    board?.set(scene);
    app.selected = board?.selected();
    element.ariaBusy = String(!scene.editor && !isCurrent);
    if (moved(scene.figures)) {
      question?.close();
      census(scene.figures);
    }
    // All the targets of a piece are to be seen, though the page may have been scrolled.
    if (
      chose(app.selected?.square) &&
      app.selected &&
      element.getBoundingClientRect().top < 0 &&
      !element.querySelector(".lifted")
    ) {
      element.scrollIntoView({ behavior: "smooth" });
    }
    find("typing").hidden = !task().line;
    fill(find("headline"), task().headline());
    fill(find("detail"), detail());
    const check = view.figures.some(({ checked }) => checked) ? "Check" : "";
    if (isCurrent && !scene.editor)
      setText(find("speech"), [view.last?.speech, view.verdict?.text ?? check].filter(Boolean).join(". "));

    const [score, balance] = [task().score?.(), find("balance")];
    balance.classList.toggle("known", score !== undefined);
    if (score !== undefined) balance.style.setProperty("--share", String(share(score)));
  }

  return { render, focus: () => board?.focus() };
}
