// The drawings and colours of each game. Their names overlap, so the page holds one game's at a time.

import { find } from "../dom.js";

/** @param {string} path */
async function fetchText(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} is missing`);
  return response.text();
}

/** @param {string} path */
async function fetchDrawing(path) {
  return new DOMParser().parseFromString(await fetchText(path), "image/svg+xml").documentElement;
}

/** Gives the function that puts on a game's looks. @param {Layout[]} layouts */
export async function loadLooks(layouts) {
  const load = async (/** @type {Layout} */ { family }) => {
    const [pieces, theme] = await Promise.all([fetchDrawing(`${family}/pieces.svg`), fetchText(`${family}/theme.css`)]);
    return { pieces, sheet: await new CSSStyleSheet().replace(theme) };
  };
  const [icons, ...looks] = await Promise.all([fetchDrawing("icons.svg"), ...layouts.map(load)]);
  return (/** @type {Layout} */ layout) => {
    const { pieces, sheet } = looks[layouts.indexOf(layout)];
    find("drawings").replaceChildren(icons, pieces);
    document.adoptedStyleSheets = [sheet];
    const root = document.documentElement;
    const sizes = { levels: layout.levels.length, files: layout.files, ranks: layout.ranks };
    for (const [name, size] of Object.entries(sizes)) root.style.setProperty(`--${name}`, String(size));
    root.dataset.shape = layout.levels.length > 1 ? "stack" : "flat";
  };
}
