// Files: choosing one, saving one, and keeping one across a reload.

import { find, make } from "./dom.js";

const SHELF = "dragonfish-1";
/** How many files are kept; each tab has at most one open. */
const KEPT_FILES = 4;

/**
 * Lets a button choose a file through a hidden input.
 * @param {string} buttonId
 * @param {string} inputId
 * @param {(file: File) => unknown} use
 */
export function onFile(buttonId, inputId, use) {
  const input = find(inputId, HTMLInputElement);
  find(buttonId).onclick = () => input.click();
  input.onchange = () => {
    const file = input.files?.[0];
    // Otherwise choosing the same file again would be no change.
    input.value = "";
    if (file) use(file);
  };
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {string} key
 * @param {Blob} file
 */
export async function shelve(key, file) {
  const shelf = await caches.open(SHELF);
  await shelf.put(key, new Response(file));
  await Promise.all((await shelf.keys()).slice(0, -KEPT_FILES).map((old) => shelf.delete(old)));
}

/** @param {string} key */
export async function unshelve(key) {
  return (await (await caches.open(SHELF)).match(key))?.blob();
}
