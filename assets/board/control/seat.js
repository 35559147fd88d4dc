// One use of an engine, such as a side or the analysis. It has one search at a time.

import { describe, Refusal } from "../refusal.js";

export class Seat {
  #app;
  #name;
  #wanted = "null";
  #controller = new AbortController();
  /** Whether a search is running. */
  busy = false;

  /** @param {App} app @param {string} name */
  constructor(app, name) {
    this.#app = app;
    this.#name = name;
  }

  /**
   * Carries out an order in place of the previous one. Repeating an order changes nothing, even if its clock has run on.
   * @param {Order | null} order
   * @param {(event: SearchEvent, signal: AbortSignal) => unknown} listener
   */
  want(order, listener = () => {}) {
    const wanted = JSON.stringify(order && { ...order, clock: undefined });
    if (wanted === this.#wanted) return;
    if (order) this.run(order, listener);
    else this.stop();
    this.#wanted = wanted;
  }

  stop() {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#app.notices.clear(this.#name);
    [this.busy, this.#wanted] = [false, "null"];
  }

  /**
   * Searches until an engine has done so. One that fails is restarted once, and then when the user says so.
   * @param {Order} order
   * @param {(event: SearchEvent, signal: AbortSignal) => unknown} listener
   * @returns {Promise<boolean>} False if it was stopped or replaced.
   */
  async run(order, listener) {
    this.stop();
    this.busy = true;
    const [app, { signal }] = [this.#app, this.#controller];
    /** @param {SearchEvent} event */
    const relay = (event) => {
      if (event.type === "failure") throw new Error(event.message);
      if (!signal.aborted) listener(event, signal);
    };
    for (let mayRestart = true; !signal.aborted; mayRestart = false) {
      try {
        await app.patiently(() => app.host.search(this.#name, order, relay, signal), signal);
        break;
      } catch (error) {
        if (signal.aborted) break;
        if (mayRestart && !(error instanceof Refusal)) {
          app.notices.show(this.#name, `${describe(error)}. It has been restarted.`, { news: true });
          continue;
        }
        await new Promise((resume) => {
          app.notices.show(this.#name, describe(error), { action: ["Try again", () => resume(0)], insists: true });
          signal.addEventListener("abort", resume);
        });
      }
    }
    if (signal.aborted) return false;
    this.busy = false;
    app.redraw();
    return true;
  }

  /** The best line of a search; `undefined` if it was stopped, and `null` if the game is over. @param {Order} order */
  async appraise(order) {
    /** @type {Variation | null} */
    let best = null;
    const isDone = await this.run(order, (event) => event.type === "line" && event.rank === 1 && (best = event));
    return isDone ? /** @type {Variation | null} */ (best) : undefined;
  }
}
