// The games and files that the browser keeps, in IndexedDB.

import { freshId, summaryOf } from "./game.js";
import { Tree } from "./tree.js";

const NAME = "dragonfish";
const STORES = ["games", "summaries", "files"];
/** Each tab has at most one file open. */
const KEPT_FILES = 4;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Archive {
  #database;
  /** @type {Map<string, Summary>} */
  #summaries = new Map();
  /** @type {Map<string, StoredGame>} Those that the browser has yet to take, or has refused. */
  #unsaved = new Map();
  /** @type {Set<string>} Those that another tab has changed since this one read them. */
  #contested = new Set();
  #tabs = new BroadcastChannel(NAME);
  /** Counts the changes to the list. */
  revision = 0;

  /** Without a database, it keeps games until the page is closed. */
  static async open() {
    try {
      const request = indexedDB.open(NAME, 1);
      request.onupgradeneeded = () => STORES.forEach((store) => request.result.createObjectStore(store));
      const database = await answer(request);
      return new Archive(database, await answer(database.transaction("summaries").objectStore("summaries").getAll()));
    } catch {
      return new Archive(undefined, []);
    }
  }

  /** @param {IDBDatabase | undefined} database @param {Summary[]} summaries */
  constructor(database, summaries) {
    this.#database = database;
    for (const summary of summaries) this.#summaries.set(summary.id, summary);
    this.#tabs.onmessage = ({ data: { id, summary } }) => {
      this.#contested.add(id);
      this.#list(id, summary);
    };
  }

  /** The games worth keeping, the latest first. */
  summaries() {
    return [...this.#summaries.values()].filter(({ kept }) => kept).sort((a, b) => b.updated - a.updated);
  }

  /** @param {string} id @returns {Promise<Game | undefined>} */
  async load(id) {
    /** @type {StoredGame | undefined} */
    const stored = structuredClone(this.#unsaved.get(id)) ?? (await this.#read("games", id));
    if (!stored) return undefined;
    this.#contested.delete(id);
    const { rows, ...rest } = stored;
    return { ...rest, tree: new Tree(rows) };
  }

  /** A game that two tabs change becomes two games: it gets a new id before this returns. @param {Game} game */
  async save(game) {
    if (this.#contested.has(game.id)) game.id = freshId();
    const { tree, ...rest } = game;
    const [stored, summary] = [{ ...rest, rows: tree.rows() }, summaryOf(game)];
    this.#unsaved.set(stored.id, stored);
    this.#announce(stored.id, summary);
    await this.#write((store) => [store("games").put(stored, stored.id), store("summaries").put(summary, stored.id)]);
    if (this.#unsaved.get(stored.id) === stored) this.#unsaved.delete(stored.id);
  }

  /** Leaves a game alone if another tab has changed it. @param {Game} game */
  async discard({ id }) {
    if (!this.#contested.has(id)) await this.remove(id);
  }

  /** @param {string} id */
  remove(id) {
    this.#unsaved.delete(id);
    this.#announce(id, undefined);
    return this.#write((store) => [store("games").delete(id), store("summaries").delete(id)]);
  }

  /** @param {string} key Keys sort by age. @param {Blob} file */
  async shelve(key, file) {
    // A chosen file can no longer be read once it changes, as it does while a match runs; a copy can.
    const copy = await new Response(file.stream()).blob();
    const keys = this.#database
      ? await answer(this.#database.transaction("files").objectStore("files").getAllKeys())
      : [];
    const old = keys.slice(0, 1 - KEPT_FILES);
    await this.#write((store) => [store("files").put(copy, key), ...old.map((other) => store("files").delete(other))]);
  }

  /** @param {string} key @returns {Promise<Blob | undefined>} */
  unshelve(key) {
    return this.#read("files", key);
  }

  /** @param {string} id @param {Summary | undefined} summary */
  #announce(id, summary) {
    this.#list(id, summary);
    this.#tabs.postMessage({ id, summary });
  }

  /** @param {string} id @param {Summary | undefined} summary */
  #list(id, summary) {
    if (summary) this.#summaries.set(id, summary);
    else this.#summaries.delete(id);
    this.revision++;
  }

  /** @param {string} store @param {string} key */
  async #read(store, key) {
    return this.#database && answer(this.#database.transaction(store).objectStore(store).get(key));
  }

  /** @param {(store: (name: string) => IDBObjectStore) => unknown} change */
  #write(change) {
    return new Promise((resolve, reject) => {
      if (!this.#database) throw new Error("storage is switched off");
      const transaction = this.#database.transaction(STORES, "readwrite");
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      change((name) => transaction.objectStore(name));
      // Then it is written even if the page is closed at once.
      transaction.commit();
    });
  }
}
