// Scores every position of a line, and marks the moves that gave something away.

import { turnAt } from "../model/game.js";
import { finalScore } from "../model/score.js";
import { Seat } from "./seat.js";

const MILLISECONDS = 200;
/** How much of the better line is added to the game. */
const BETTER_PLIES = 6;

export class Review {
  #app;
  #seat;
  /** @type {{game: Game, done: number, total: number} | undefined} */
  progress;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#seat = new Seat(app, "review");
  }

  stop() {
    this.progress = undefined;
    this.#seat.stop();
    this.#app.redraw();
  }

  /** Reviews the line through the position shown. What the same engine and weights have scored before is kept. */
  async start() {
    const { study, cast } = this.#app;
    const { game } = study;
    const end = game.tree.end(study.path);
    const nodes = game.tree.along(end);
    const progress = (this.progress = { game, done: 0, total: nodes.length });
    const order = cast.consult(study.line(end), MILLISECONDS);
    this.#claim(JSON.stringify([order.engine, cast.weights()]));
    // From the end backwards, so that the engine knows where the game went.
    for (let plies = end.length; plies >= 0; plies--, progress.done++) {
      const [node, next] = [nodes[plies], nodes[plies + 1]];
      if (node.score !== undefined && (!next || next.judged)) continue;
      const line = { ...order.line, moves: order.line.moves.slice(0, plies) };
      const found = node.score === undefined && !node.verdict ? await this.#seat.appraise({ ...order, line }) : null;
      const score = node.verdict ? finalScore(node.verdict) : (found?.score ?? node.score);
      const best =
        found?.steps.slice(0, BETTER_PLIES).map(({ code, text, verdict }) => ({ code, text, verdict })) ?? node.best;
      const mark =
        next && next.code !== best?.[0]?.code ? await this.judge(turnAt(game, plies), score, next.score) : null;
      if (this.progress !== progress) return;
      if (study.game !== game || game.tree.at(end) !== nodes.at(-1)) break;
      study.edit(() => {
        Object.assign(node, { score, best });
        if (next) next.judged = true;
        if (!mark || next.marks?.some(({ ofMove }) => ofMove)) return;
        next.marks = [{ ...mark, byReview: true }, ...(next.marks ?? [])];
        study.grow(end.slice(0, plies), best ?? []);
      });
    }
    this.stop();
  }

  /** The mark for a move between two scores, if it deserves one. @param {number} mover @param {number} [before] @param {number} [after] @returns {Promise<Mark | null>} */
  async judge(mover, before, after) {
    if (before === undefined || after === undefined) return null;
    return this.#app.patiently(() => this.#app.host.ask("judge", { mover, before, after }));
  }

  /** Forgets another reviewer's work, so that a curve never joins two kinds of score. @param {string} reviewer */
  #claim(reviewer) {
    if (this.#app.study.game.reviewer === reviewer) return this.#app.redraw();
    this.#app.study.edit((game) => {
      game.reviewer = reviewer;
      for (const [node] of game.tree.walk()) {
        Object.assign(node, {
          score: undefined,
          best: undefined,
          judged: false,
          marks: node.marks?.filter(({ byReview }) => !byReview),
        });
      }
    });
  }
}
