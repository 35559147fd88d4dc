// The position on the board, as the rules describe it.

import { describe } from "../refusal.js";

/** @type {never[]} */
const NONE = [];

export class Viewer {
  #app;
  #wanted = "";
  #controller = new AbortController();
  /** @type {View} */
  view;
  /** Whether `view` is the position that is wanted; the host may not have answered yet. */
  isCurrent = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.view = blank("");
  }

  /** Fetches a position, unless it is the one fetched last. @param {string} question @param {{variant: string, moves: string[]}} body */
  want(question, body) {
    const wanted = JSON.stringify(body);
    if (wanted === this.#wanted) return;
    this.#controller.abort();
    const { signal } = (this.#controller = new AbortController());
    [this.#wanted, this.isCurrent] = [wanted, false];
    if (body.variant !== this.view.variant) this.view = blank(body.variant);
    const { notices, host } = this.#app;
    this.#app
      .patiently(() => host.ask(question, body), signal)
      .then(
        (view) => {
          if (signal.aborted) return;
          [this.view, this.isCurrent] = [view, true];
          notices.clear("position");
          this.#app.redraw();
        },
        (error) => signal.aborted || notices.show("position", `Cannot show the position: ${describe(error)}`),
      );
  }

  /** Moves a piece at once. The rules' own view follows, with promotion, check and the like. @param {Step} step */
  preview({ from, to, afar, text }) {
    const figures = this.view.figures
      .filter(({ square }) => square !== to)
      .map((figure) => (figure.square === from && !afar ? { ...figure, square: to } : figure));
    this.view = { ...this.view, figures, legal: NONE, threats: NONE, last: { text, speech: "", squares: [from, to] } };
    [this.#wanted, this.isCurrent] = ["", false];
  }

  /** @param {boolean} mayMove @returns {Scene} */
  scene(mayMove) {
    const { figures, legal, threats, last } = this.view;
    const moves = mayMove && this.isCurrent ? legal : NONE;
    return { figures, moves, reach: [...legal, ...threats], last: last?.squares, flipped: this.#app.settings.flipped };
  }
}

/** @param {string} variant @returns {View} */
function blank(variant) {
  return { variant, fen: "", turn: 0, number: 1, figures: NONE, legal: NONE, threats: NONE, last: null, verdict: null };
}
