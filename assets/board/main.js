// Starts the page. Each module that is imported takes charge of its own part.

import "./board.js";
import "./pointer.js";
import "./arrows.js";
import "./graph.js";
import "./toolbar.js";
import { find } from "./dom.js";
import { begin, showPosition } from "./game.js";
import { gameFrom, redraw, setup, start, state, update, watch } from "./store.js";

const drawings = await (await fetch("pieces.svg")).text();
find("drawings").append(new DOMParser().parseFromString(drawings, "image/svg+xml").documentElement);
const title = setup.variant.replace(/^./, (initial) => initial.toUpperCase());
find("title").textContent = title;
document.title = `${title} · Dragonfish`;

find("new-game").onclick = () => begin(gameFrom(start), { paused: false });
find("theme").onclick = () => {
  const isDark = state.theme ? state.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  update({ theme: isDark ? "light" : "dark" });
};
watch(() => document.documentElement.setAttribute("data-theme", state.theme));

for (const button of find("tabs").querySelectorAll("button")) {
  const tab = button.getAttribute("aria-controls") ?? "";
  button.onclick = () => update({ tab });
  watch(() => {
    button.ariaSelected = String(tab === state.tab);
    find(tab).hidden = tab !== state.tab;
  });
}

await showPosition();
redraw();
