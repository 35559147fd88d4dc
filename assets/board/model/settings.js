// The small part of the page's state that outlives a reload. Games are in the archive.

/** The number is the version of the format. */
const KEY = "dragonfish/2";

/** @type {Settings} */
const DEFAULTS = {
  game: "",
  path: "",
  spent: {},
  screen: "play",
  flipped: false,
  paused: false,
  opponent: { engine: "", agent: "", skill: 1 },
  moveTime: 1000,
  analysing: false,
  analyst: "",
  lineCount: 3,
  analysisTime: 10000,
  threads: 1,
  weights: {},
  tab: "review",
  theme: "",
  file: "",
  lesson: 0,
  solved: [],
  draft: null,
};

/** A stored value, or `null` if it is damaged or the browser forbids storage. @param {"localStorage" | "sessionStorage"} storage @param {string} key */
export function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** What this tab stored, or else what any tab stored last. */
export function loadSettings() {
  const [own, shared] = [recall("sessionStorage", KEY), recall("localStorage", KEY)];
  /** @type {Settings} */
  const settings = { ...DEFAULTS, ...shared, ...own, solved: shared?.solved ?? [] };
  return { settings, isReload: own !== null };
}

/** Other tabs get only what has changed, so that this one undoes none of their changes. @param {Settings} settings @param {Partial<Settings>} changes */
export function saveSettings(settings, changes) {
  sessionStorage.setItem(KEY, JSON.stringify(settings));
  localStorage.setItem(KEY, JSON.stringify({ ...recall("localStorage", KEY), ...changes }));
}
