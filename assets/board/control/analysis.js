// The engine's best lines in the position shown.

import { Seat } from "./seat.js";

/** The first reports of a search come faster than they could be drawn. */
const PACE_MILLISECONDS = 60;

export class Analysis {
  #app;
  #seat;
  /** @type {{view: View, variations: Variation[]} | undefined} */
  #found;
  #isDue = false;
  /** @type {Variation[]} */
  #none = [];

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#seat = new Seat(app, "analysis");
  }

  /** The best first. */
  get variations() {
    const { view, isCurrent } = this.#app.viewer;
    return isCurrent && this.#found?.view === view ? this.#found.variations : this.#none;
  }

  /** @param {boolean} isOn */
  want(isOn) {
    const { viewer, study, cast, settings } = this.#app;
    const { view } = viewer;
    if (!isOn) this.#found = undefined;
    const order =
      isOn && viewer.isCurrent ? cast.consult(study.line(), settings.analysisTime, settings.lineCount) : null;
    /** @type {Variation[]} */
    const variations = [];
    this.#seat.want(order, (event) => {
      if (event.type !== "line" || event.rank > settings.lineCount) return;
      variations[Math.min(event.rank - 1, variations.length)] = event;
      this.#found = { view, variations: [...variations] };
      if (!this.#isDue)
        setTimeout(() => {
          this.#isDue = false;
          this.#app.redraw();
        }, PACE_MILLISECONDS);
      this.#isDue = true;
    });
  }
}
