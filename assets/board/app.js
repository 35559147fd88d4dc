// What the parts of the page share. Each gets this, and calls `update` or `redraw` when it has changed something.

import { Cast } from "./control/cast.js";
import { Library } from "./control/library.js";
import { Match } from "./control/match.js";
import { Review } from "./control/review.js";
import { Study } from "./control/study.js";
import { Viewer } from "./control/viewer.js";
import { saveSettings } from "./model/settings.js";
import { describe, hasStatus, UNREACHABLE } from "./refusal.js";

const RETRY_MILLISECONDS = 500;

export class App {
  #isDue = false;
  #hasWarned = false;
  /** @type {Promise<void> | undefined} Ends when the host is back. */
  #outage;
  /** Brings the page up to date. */
  render = () => {};
  /** The piece that is chosen on the board. @type {Figure | undefined} */
  selected;
  /** Counts the changes of screen. A list loses its place while its screen is away. */
  visits = 0;

  /**
   * @param {{host: Host, setup: Setup, settings: Settings, game: Game}} parts
   * @param {import("./model/archive.js").Archive} archive
   * @param {import("./control/notices.js").Notices} notices
   */
  constructor({ host, setup, settings, game }, archive, notices) {
    this.host = host;
    this.setup = setup;
    this.settings = settings;
    this.archive = archive;
    this.notices = notices;
    /** @type {Study} */
    this.study = new Study(this, game, settings.game === game.id ? settings.path : game.head);
    /** @type {Viewer} */
    this.viewer = new Viewer(this);
    /** @type {Cast} */
    this.cast = new Cast(this);
    /** @type {Match} */
    this.match = new Match(this);
    /** @type {Review} */
    this.review = new Review(this);
    /** @type {Library} */
    this.library = new Library(this);
  }

  /** @param {string} name */
  variant(name) {
    return this.setup.variants.find((variant) => variant.name === name) ?? this.setup.variants[0];
  }

  /** @param {string} variant */
  layout(variant) {
    return this.setup.layouts.find(({ family }) => family === this.variant(variant).family) ?? this.setup.layouts[0];
  }

  get gameLayout() {
    return this.layout(this.study.game.variant);
  }

  /** Draws once for all the changes made in this task. */
  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      this.render();
    });
  }

  /** @param {Partial<Settings>} changes */
  update(changes) {
    Object.assign(this.settings, changes);
    this.redraw();
    try {
      saveSettings(this.settings, changes);
    } catch (error) {
      this.warnOfStorage(describe(error));
    }
  }

  /** Goes to another screen, from which the browser's Back returns. @param {string} screen @param {Partial<Settings>} changes */
  show(screen, changes = {}) {
    if (screen !== this.settings.screen) history.pushState(null, "", `#${screen}`);
    this.update({ screen, ...changes });
  }

  /** @param {string} cause */
  warnOfStorage(cause) {
    if (!this.#hasWarned)
      this.notices.show(
        "storage",
        `The browser refuses to store your games (${cause}). Save them as PGN before you leave.`,
      );
    this.#hasWarned = true;
  }

  /**
   * Repeats a request until the host can be reached, so that all goes on when it is back.
   * @template T
   * @param {() => Promise<T>} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<T>}
   */
  async patiently(request, signal) {
    for (let hasFailed = false; ; hasFailed = true) {
      if (hasFailed) await this.#awaitHost();
      signal?.throwIfAborted();
      try {
        return await request();
      } catch (error) {
        if (signal?.aborted || !hasStatus(error, UNREACHABLE)) throw error;
        if (!this.#outage) this.notices.show("host", `${describe(error)} The page goes on when it is back.`);
      }
    }
  }

  #awaitHost() {
    return (this.#outage ??= (async () => {
      do await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
      while (
        await this.host.ask("setup").then(
          () => false,
          () => true,
        )
      );
      this.#outage = undefined;
      this.notices.clear("host");
    })());
  }
}
