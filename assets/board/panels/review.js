// The review of a line: its graph, and each side's count of poor moves.

import { box, button, changeDetector, make, setText } from "../dom.js";
import { turnAt } from "../model/game.js";
import { createGraph } from "./graph.js";

/** @type {Record<string, [string, string]>} */
const JUDGEMENTS = { Inaccuracy: ["?!", "inaccuracies"], Mistake: ["?", "mistakes"], Blunder: ["??", "blunders"] };

/** @param {App} app @returns {Panel} */
export function createReview(app) {
  const { study, review } = app;
  const [graph, tally, changed] = [createGraph(app), box("tally"), changeDetector()];
  const start = button("Review", () => (review.progress ? review.stop() : review.start()), "primary");
  start.id = "review";

  /** @param {Path} end @param {number} side */
  function countsOf(end, side) {
    const nodes = study.game.tree.along(end);
    const pliesWith = (/** @type {(judgement: string) => boolean} */ test) =>
      [...nodes.keys()].filter(
        (plies) =>
          plies > 0 &&
          turnAt(study.game, plies) !== side &&
          nodes[plies].marks?.some(({ judgement }) => judgement && test(judgement)),
      );
    const colour = app.gameLayout.sides[side];
    const counts = Object.entries(JUDGEMENTS).map(([name, [symbol, plural]]) => {
      const found = pliesWith((judgement) => judgement === name);
      const next = () => study.goTo(end.slice(0, found.find((plies) => plies > study.path.length) ?? found[0]));
      const word = found.length === 1 ? name.toLowerCase() : plural;
      const properties = {
        className: "count",
        ariaLabel: `${found.length} ${word}`,
        disabled: found.length === 0,
        onclick: next,
      };
      const element = make("button", properties, `${found.length} `, make("span", {}, word));
      element.dataset.mark = symbol;
      return element;
    });
    const [first] = pliesWith(() => true);
    const retry = button(
      "Try again",
      () => {
        study.goTo(end.slice(0, first));
        app.show("practice");
      },
      "small",
    );
    Object.assign(retry, { disabled: !first, ariaLabel: `Try again at the mistakes of ${colour}` });
    return box(`side-${side}`, make("i", { className: "disc", title: colour }), ...counts, retry);
  }

  function render() {
    const { progress } = review;
    const end = study.game.tree.end(study.path);
    setText(start, progress ? `Stop ${Math.floor((100 * progress.done) / progress.total)} %` : "Review");
    start.disabled = !end && !progress;
    graph.render();
    if (!changed(study.revision, end)) return;
    const isReviewed = study.game.tree
      .along(end)
      .some(({ judged, marks }) => judged || marks?.some(({ judgement }) => judgement));
    tally.replaceChildren(
      ...(isReviewed
        ? [countsOf(end, 0), countsOf(end, 1)]
        : [make("small", {}, "A review scores every move, marks the poor ones and adds the better lines.")]),
    );
  }

  return { element: box("fill", graph.element, box("row verdicts", tally, start)), render };
}
