// One use of an engine. Its owner says what it wants searched, and the seat starts and stops searches.

import { Refusal, search } from "./api.js";
import { describe, notify } from "./notice.js";
import { redraw } from "./store.js";

const PAGE = crypto.randomUUID();

export class Seat {
  #name;
  #ticket = 0;
  #wanted = "null";
  #controller = new AbortController();
  /** Whether a search is running. */
  busy = false;
  /** Whether the latest order was given up. */
  failed = false;

  /** @param {string} name */
  constructor(name) {
    this.#name = `${PAGE}/${name}`;
  }

  /**
   * Carries out an order in place of the previous one. Repeating an order changes nothing.
   * @param {Order | null} order
   * @param {(event: SearchEvent, signal: AbortSignal) => unknown} listener
   */
  want(order, listener = () => {}) {
    const wanted = JSON.stringify(order);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#controller.abort();
    this.#controller = new AbortController();
    this.busy = order !== null;
    this.failed = false;
    if (order) this.#run(order, listener, this.#controller.signal, true);
  }

  /**
   * @param {Order} order
   * @param {(event: SearchEvent, signal: AbortSignal) => unknown} listener
   * @param {AbortSignal} signal
   * @param {boolean} mayRestart An engine that fails twice running waits for the user.
   * @returns {Promise<void>}
   */
  async #run(order, listener, signal, mayRestart) {
    try {
      for await (const event of search({ ...order, seat: this.#name, ticket: ++this.#ticket }, signal)) {
        await listener(event, signal);
      }
    } catch (error) {
      if (signal.aborted) return;
      if (mayRestart && !(error instanceof Refusal)) {
        notify(`${describe(error)}. It has been restarted.`);
        return this.#run(order, listener, signal, false);
      }
      this.failed = true;
      notify(describe(error), () => {
        this.want(null);
        redraw();
      });
    }
    if (!signal.aborted) this.busy = false;
    redraw();
  }
}
