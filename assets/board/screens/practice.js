// Trying again at a mistake: the position before it, and the engine's word on each attempt.

import { Seat } from "../control/seat.js";
import { box, button, figurine, make, section, setText } from "../dom.js";
import { numberAt, turnAt } from "../model/game.js";
import { finalScore } from "../model/score.js";
import { createGuide } from "../panels/guide.js";

const MILLISECONDS = 400;
/** How long a poor attempt stays on the board. */
const LINGER_MILLISECONDS = 1200;

/** @typedef {{node: TreeNode, tried?: Move, state: "trying" | "checking" | "poor" | "good" | "shown"}} Puzzle */

/** @param {App} app @returns {Task} */
export function createPractice(app) {
  const { study, viewer } = app;
  const seat = new Seat(app, "practice");
  /** @type {Puzzle} */
  let puzzle = { node: study.node, state: "trying" };
  const before = () => study.path.slice(0, -1);
  const mover = () => turnAt(study.game, before().length);
  const isSolved = () => ["good", "shown"].includes(puzzle.state);

  /** @param {Move} [move] */
  function lineAfter(move) {
    const line = study.line(before());
    return { ...line, moves: move ? [...line.moves, move.code] : line.moves };
  }

  /** @param {Partial<Puzzle>} changes */
  function turnTo(changes) {
    puzzle = { ...puzzle, ...changes };
    app.redraw();
    return puzzle;
  }

  /** The review's word on the position, or else a new search. */
  async function standard() {
    const { score, best } = study.game.tree.at(before());
    if (best?.length) return { score, move: best[0] };
    const found = await seat.appraise(app.cast.consult(lineAfter(), MILLISECONDS));
    return { score: found?.score, move: found?.steps[0] };
  }

  /** @param {Step} step */
  async function isGood(step) {
    if (step.code === study.node.code) return false;
    const { score, move } = await standard();
    if (step.code === move?.code) return true;
    const after = step.verdict
      ? finalScore(step.verdict)
      : (await seat.appraise(app.cast.consult(lineAfter(step), MILLISECONDS)))?.score;
    return after !== undefined && !(await app.review.judge(mover(), score, after));
  }

  /** @param {Step} step */
  async function move(step) {
    viewer.preview(step);
    const attempt = turnTo({ tried: step, state: "checking" });
    const state = (await isGood(step)) ? "good" : "poor";
    if (puzzle !== attempt) return;
    const judged = turnTo({ state });
    if (state === "poor") setTimeout(() => puzzle === judged && turnTo({ tried: undefined }), LINGER_MILLISECONDS);
  }

  async function reveal() {
    const attempt = turnTo({ tried: undefined, state: "checking" });
    const { move: tried } = await standard();
    if (puzzle === attempt) turnTo({ tried, state: "shown" });
  }

  /** The same side's next mistake in this line. */
  function next() {
    const end = study.game.tree.end(study.path);
    const isMistake = (/** @type {TreeNode} */ { marks }, /** @type {number} */ plies) =>
      plies > study.path.length && (plies - study.path.length) % 2 === 0 && marks?.some(({ judgement }) => judgement);
    const plies = study.game.tree.along(end).findIndex(isMistake);
    return plies < 0 ? undefined : end.slice(0, plies);
  }

  const leave = () => app.show("analyse");
  const goOn = () => study.goTo(next() ?? study.path);
  const word = () =>
    ({
      trying: `Find a better move for ${app.gameLayout.sides[mover()]}.`,
      checking: "Checking…",
      poor: "You can do better. Try another move.",
      good: "Good move!",
      shown: "This was best.",
    })[puzzle.state];

  const [feedback, onward] = [
    make("p", { className: "task", role: "status" }),
    button("Next mistake", goOn, "primary"),
  ];
  const help = make(
    "p",
    { className: "muted" },
    "Any move counts that gives away less than an inaccuracy. Your attempts are not added to the game.",
  );
  const element = section(
    "practice",
    "Try again",
    [],
    box(
      "content",
      feedback,
      help,
      box("row", button("Show the answer", reveal), onward, button("Back to the analysis", leave)),
    ),
  );
  const render = () => {
    setText(feedback, word());
    onward.disabled = !next();
  };

  return {
    panels: [{ element, render }, createGuide(app, () => study.game.variant)],
    commands: [
      { label: "Answer", icon: "hint", keys: ["h"], run: reveal, enabled: () => !isSolved() },
      { label: "Next", icon: "next", keys: ["ArrowRight"], run: goOn, enabled: () => Boolean(next()) },
      { label: "Close", icon: "close", keys: ["Escape"], run: leave },
    ],
    variant: () => study.game.variant,
    line: () => lineAfter(puzzle.tried),
    enter: () => turnTo({ node: study.node, tried: undefined, state: "trying" }),
    rest: () => seat.busy && seat.stop(),
    prepare() {
      if (!study.path) leave();
      if (puzzle.node !== study.node) puzzle = { node: study.node, state: "trying" };
      viewer.want("position", lineAfter(puzzle.tried));
    },
    scene: () => viewer.scene(!puzzle.tried && puzzle.state !== "checking"),
    headline() {
      const said = puzzle.tried ? [make("span", { className: "said" }, ...figurine(puzzle.tried.text, mover()))] : [];
      const action = !isSolved()
        ? []
        : [next() ? button("Next mistake", goOn, "small primary") : button("Done", leave, "small primary")];
      return [
        ...said,
        make("b", { className: isSolved() ? "good" : puzzle.state === "poor" ? "bad" : "" }, word()),
        ...action,
      ];
    },
    detail() {
      const { text, marks } = study.node;
      return [
        `The game had ${numberAt(study.game.origin, study.path.length)} `,
        ...figurine(text, mover()),
        marks?.[0]?.symbol ?? "",
      ];
    },
    move,
  };
}
