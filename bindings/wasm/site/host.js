// The host of the static site: the rules in one worker, and each seat's engine in another.

import { install } from "./install.js";
import { Refusal } from "./refusal.js";

/** A worker that takes longer than this to stop a search is replaced. */
const STOP_GRACE_MILLISECONDS = 1000;

/** @typedef {{message: object, resolve(json?: string): void, reject(error: Error): void, listener?(event: SearchEvent): void}} Call */

/** A worker, which is started when it is needed and answers its calls in order. */
class Channel {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Call[]} */
  #calls = [];

  /** @param {object} message @param {Call["listener"]} [listener] @returns {Promise<string | undefined>} */
  call(message, listener) {
    return new Promise((resolve, reject) => {
      this.#calls.push({ message, resolve, reject, listener });
      this.#post(message);
    });
  }

  /** Gives up a call, and the worker with it, if that is still working on it. @param {object} message */
  abandon(message) {
    if (this.#calls[0]?.message === message) this.#fail("it was stopped");
  }

  /** @param {object} message */
  #post(message) {
    if (!this.#worker) {
      this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = (event) => this.#fail(event.message ?? "its program could not be loaded");
    }
    this.#worker.postMessage(message);
  }

  /** @param {{event?: string, json?: string, refusal?: string, status: number, crash?: string}} reply */
  #receive({ event, json, refusal, status, crash }) {
    if (crash) this.#fail(crash);
    else if (event) this.#calls[0].listener?.(JSON.parse(event));
    else if (refusal) this.#calls.shift()?.reject(new Refusal(refusal, status));
    else this.#calls.shift()?.resolve(json);
  }

  /** The calls that were waiting go to a new worker. @param {string} cause */
  #fail(cause) {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#calls.shift()?.reject(new Error(`Dragonfish failed: ${cause}`));
    for (const { message } of this.#calls) this.#post(message);
  }
}

/** @param {import("./control/notices.js").Notices} notices @returns {Host} */
export function connect(notices) {
  const rules = new Channel();
  /** @type {Map<string, Channel>} */
  const seats = new Map();
  const started = rules.call({ question: "setup", body: "{}" });
  // The copy for use offline must not compete with the first load.
  started.then(
    () => install(notices),
    () => {},
  );
  return {
    async ask(question, body = {}) {
      const answer =
        question === "setup"
          ? started
          : rules.call({ question, body: body instanceof Blob ? body : JSON.stringify(body) });
      return JSON.parse((await answer) ?? "null");
    },

    async search(seat, order, listener, signal) {
      const channel = seats.get(seat) ?? new Channel();
      seats.set(seat, channel);
      // A searching worker reads no messages, and a plain host allows no shared memory. What a worker
      // can see at any time is whether an object URL has been revoked.
      const message = { order: JSON.stringify(order), flag: URL.createObjectURL(new Blob()) };
      const stop = () => {
        URL.revokeObjectURL(message.flag);
        setTimeout(() => channel.abandon(message), STOP_GRACE_MILLISECONDS);
      };
      signal.addEventListener("abort", stop);
      try {
        await channel.call(message, listener);
      } finally {
        signal.removeEventListener("abort", stop);
        URL.revokeObjectURL(message.flag);
      }
    },
  };
}
