// The message at the top of the page.

import { find } from "./dom.js";

const notice = find("notice");
const button = find("notice-action");

/** @type {Set<() => void>} The remedies of every failure since the notice was last closed. */
const remedies = new Set();

/** Hides a message that is out of date, unless it offers a remedy. */
export function dismiss() {
  notice.hidden = remedies.size === 0;
}

/**
 * @param {string} text
 * @param {() => void} [remedy] What trying again does.
 */
export function notify(text, remedy) {
  if (remedy) remedies.add(remedy);
  find("notice-text").textContent = text;
  button.hidden = remedies.size === 0;
  notice.hidden = false;
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Runs a task, and says why if it fails.
 * @param {string} what Completes "Cannot …".
 * @param {() => Promise<unknown>} task
 */
export function attempt(what, task) {
  return task().catch((error) => notify(`Cannot ${what}: ${describe(error)}`));
}

button.onclick = () => {
  const due = [...remedies];
  remedies.clear();
  notice.hidden = true;
  for (const remedy of due) remedy();
};

find("notice-close").onclick = () => {
  remedies.clear();
  notice.hidden = true;
};
