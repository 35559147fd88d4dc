// Studying a game: variations, the engine's lines, the review and the weights.

import { Analysis } from "../control/analysis.js";
import { showNotes } from "../dialogs/notes.js";
import { button, figurine, make } from "../dom.js";
import { visibleComments } from "../model/comments.js";
import { turnAt } from "../model/game.js";
import { finalScore, formatScore } from "../model/score.js";
import { createDetails } from "../panels/details.js";
import { createGuide } from "../panels/guide.js";
import { createLines } from "../panels/lines.js";
import { createMoves } from "../panels/moves.js";
import { createReview } from "../panels/review.js";
import { createTabs } from "../panels/tabs.js";
import { createWeights } from "../panels/weights.js";
import { createTable } from "./table.js";

/** How much of the best line the status line has room for. */
const BRIEF_PLIES = 3;

/** @param {App} app @returns {Task} */
export function createAnalyse(app) {
  const { study, viewer } = app;
  const [table, analysis] = [createTable(app, () => true), new Analysis(app)];
  const tabs = createTabs(app, {
    Review: createReview(app),
    Weights: createWeights(app),
    Pieces: createGuide(app, table.variant),
    Details: createDetails(app),
  });
  const judgement = () => study.node.marks?.find((mark) => mark.judgement)?.judgement;
  const hasMove = () => study.path !== "";
  /** @type {number | undefined} While the first report is awaited, the bar stays where it was. */
  let latest;

  function undo() {
    if (study.node.children.length === 0) study.cut();
    else study.goTo(study.path.slice(0, -1));
  }

  function detail() {
    const [[best], turn] = [analysis.variations, turnAt(study.game, study.path.length)];
    const better = study.game.tree.at(study.path.slice(0, -1)).best?.[0];
    if (judgement())
      return [make("b", {}, `${judgement()}. `), ...(better ? [...figurine(better.text, 1 - turn), " was best."] : [])];
    if (!best) return [visibleComments(study.node.comments).join(" ").slice(0, 200)];
    return [
      make("b", {}, formatScore(best.score)),
      ...best.steps.slice(0, BRIEF_PLIES).flatMap(({ text }, ply) => [" ", ...figurine(text, (turn + ply) % 2)]),
    ];
  }

  return {
    ...table,
    panels: [createMoves(app, true), createLines(app, analysis), tabs],
    commands: [
      { label: "Undo", icon: "undo", keys: ["u"], run: undo, enabled: hasMove },
      table.hint,
      ...table.commands,
      { label: "Engine", icon: "engine", keys: ["a"], run: () => app.update({ analysing: !app.settings.analysing }) },
      { label: "Comment", keys: ["c"], run: () => showNotes(app) },
    ],
    rest: () => {
      table.rest();
      analysis.want(false);
    },
    prepare() {
      table.prepare();
      analysis.want(app.settings.analysing);
    },
    scene() {
      const scene = table.scene();
      /** @type {Arrow[]} */
      const arrows = analysis.variations.flatMap(({ steps: [route], rank }) =>
        route ? [{ route, brush: rank === 1 ? "best" : "other" }] : [],
      );
      return { ...scene, arrows: [...arrows, ...(scene.arrows ?? [])] };
    },
    headline: () => [
      ...table.headline(),
      ...(judgement() && hasMove() ? [button("Try again", () => app.show("practice"), "small primary")] : []),
    ],
    detail,
    score() {
      const { verdict, score, opinion } = study.node;
      if (verdict) return finalScore(verdict);
      return (latest = app.settings.analysing ? (analysis.variations[0]?.score ?? latest) : (score ?? opinion));
    },
    move(step) {
      viewer.preview(step);
      study.explore([step]);
    },
  };
}
