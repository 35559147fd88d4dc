// Messages at the top of the page. Each has a topic, so that it goes when its cause does.

import { box, button, iconButton, make } from "../dom.js";
import { describe } from "../refusal.js";

/** How long news stays. An error stays until it is dismissed or mended. */
const NEWS_MILLISECONDS = 8000;

export class Notices {
  #element;
  /** @type {Map<string, {text: string, element: HTMLElement}>} */
  #shown = new Map();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /**
   * @param {string} topic
   * @param {string} text
   * @param {{action?: [string, () => unknown], news?: boolean, insists?: boolean}} options One that insists has no Dismiss.
   */
  show(topic, text, { action, news = false, insists = false } = {}) {
    if (this.#shown.get(topic)?.text === text && !action) return;
    this.clear(topic);
    const close = () => this.#shown.get(topic)?.element === element && this.clear(topic);
    const element = box(news ? "notice news" : "notice", make("span", {}, text));
    if (action)
      element.append(
        button(action[0], () => {
          close();
          action[1]();
        }),
      );
    if (!insists) element.append(iconButton("close", "Dismiss", close));
    if (news && !action) setTimeout(close, NEWS_MILLISECONDS);
    this.#shown.set(topic, { text, element });
    this.#element.append(element);
  }

  /** @param {string} topic */
  clear(topic) {
    this.#shown.get(topic)?.element.remove();
    this.#shown.delete(topic);
  }

  /** Does what the user asked for, or says why not until the next such request. @param {string} what @param {() => unknown} task */
  async attempt(what, task) {
    this.clear("request");
    try {
      await task();
    } catch (error) {
      this.show("request", `Cannot ${what}: ${describe(error)}`);
    }
  }
}
