// The frame of the page: it shows one task at a time, and routes keys, files and links.

import { showHelp } from "../dialogs/help.js";
import { showNewGame } from "../dialogs/new-game.js";
import { showShare } from "../dialogs/share.js";
import { arrange, capitalised, changeDetector, find, icon, iconButton, make, setText } from "../dom.js";
import { isLink } from "../model/link.js";
import { createAnalyse } from "../screens/analyse.js";
import { createEditor } from "../screens/editor.js";
import { createGames } from "../screens/games.js";
import { createLearn } from "../screens/learn.js";
import { createPlay } from "../screens/play.js";
import { createPractice } from "../screens/practice.js";
import { createPlates } from "./plates.js";
import { createStage } from "./stage.js";

/** The keys that a control needs for itself. A menu leaves ← and → to the game. */
const OWN_KEYS = /** @type {const} */ ([
  ["textarea, input:not([type=checkbox], [type=range])", /./],
  ["input[type=range]", /^(Arrow|Home|End)/],
  ["select", /^(?!ArrowLeft|ArrowRight)/],
  [".scroller:not(#moves):focus-visible", /^(ArrowUp|ArrowDown|Home|End)/],
]);

/** @param {Command} command */
function commandButton({ label, icon: name = "", keys = [], run }) {
  const title = keys.length > 0 ? `${label} (${keys[0].replace("ArrowLeft", "←").replace("ArrowRight", "→")})` : label;
  const onclick = () => run();
  return make(
    "button",
    { className: `command ${name}`, title, ariaLabel: label, onclick },
    icon(name),
    make("span", {}, label),
  );
}

/** Gives the function that brings the page up to date. @param {App} app @param {(layout: Layout) => void} wear */
export function createShell(app, wear) {
  /** @type {Record<string, (app: App) => Task>} */
  const makers = {
    play: createPlay,
    analyse: createAnalyse,
    practice: createPractice,
    learn: createLearn,
    games: createGames,
    editor: createEditor,
  };
  const tasks = new Map(Object.entries(makers).map(([name, create]) => [name, create(app)]));
  const task = () => tasks.get(app.settings.screen) ?? [...tasks.values()][0];
  const [stage, plates] = [createStage(app, task, wear), createPlates(app)];
  const [entered, themed] = [changeDetector(), changeDetector()];
  /** @type {[Command, HTMLButtonElement][]} */
  let buttons = [];

  function switchTheme() {
    const isDark = app.settings.theme
      ? app.settings.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    app.update({ theme: isDark ? "light" : "dark" });
  }

  /** @type {Command[]} */
  const everywhere = [
    { label: "Go to the squares", keys: ["b"], run: stage.focus },
    { label: "Type a move", keys: ["m"], run: () => find("typed").focus() },
    { label: "Help", keys: ["?"], run: () => showHelp([...task().commands, ...everywhere], switchTheme) },
  ];

  function followAddress() {
    const { hash, href } = location;
    if (isLink(href)) {
      // Otherwise a reload would open the link again, in place of what has been played since.
      history.replaceState(null, "", `#${app.settings.screen}`);
      app.library.follow(href);
    } else if (tasks.has(hash.slice(1))) {
      app.update({ screen: hash.slice(1) });
    } else {
      history.replaceState(null, "", `#${app.settings.screen}`);
    }
  }

  const [share, theme] = [
    iconButton("share", "Share", () => showShare(app)),
    iconButton("theme", "Light or dark", switchTheme),
  ];
  const begin = make(
    "button",
    { className: "primary", ariaLabel: "New game", onclick: () => showNewGame(app) },
    icon("plus"),
    make("span", {}, "New game"),
  );
  theme.id = "theme";
  find("actions").append(begin, share, theme, iconButton("help", "Help", everywhere[2].run));

  addEventListener("hashchange", followAddress);
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isOwn =
      target instanceof Element && OWN_KEYS.some(([selector, keys]) => target.matches(selector) && keys.test(key));
    const command = [...task().commands, ...everywhere].find(({ keys }) => keys?.includes(key));
    if (!command || isOwn || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
      return;
    event.preventDefault();
    // A move that was clicked would otherwise keep a focus ring while the cursor leaves it.
    if (target instanceof HTMLElement && target.matches(".move")) target.blur();
    if (command.enabled?.() !== false) command.run();
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (target instanceof Element && target.closest("input, textarea, dialog")) return;
    const [file, text] = [clipboardData?.files[0], clipboardData?.getData("text")];
    if (text) app.library.loadText(text);
    else if (file) app.library.load(file);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    app.library.load(file);
  });
  followAddress();

  function enter() {
    const { screen } = app.settings;
    const { commands, tools, panels, showsGame } = task();
    document.documentElement.dataset.screen = screen;
    for (const link of document.querySelectorAll("nav a")) {
      link.ariaCurrent = link.getAttribute("href") === `#${screen === "practice" ? "analyse" : screen}` ? "page" : null;
    }
    share.disabled = !showsGame;
    buttons = commands.filter((command) => command.icon).map((command) => [command, commandButton(command)]);
    find("tools").replaceChildren(...(tools ? [tools.element] : []), ...buttons.map(([, button]) => button));
    arrange(
      find("panels"),
      panels.map(({ element }) => element),
    );
    scrollTo(0, 0);
    app.visits++;
    task().enter?.();
  }

  return () => {
    if (themed(app.settings.theme)) document.documentElement.dataset.theme = app.settings.theme;
    if (entered(task())) enter();
    app.match.drive();
    for (const each of tasks.values()) if (each !== task()) each.rest?.();
    const current = task();
    current.prepare();
    stage.render();
    plates.render(current.showsGame === true);
    for (const [{ enabled }, button] of buttons) button.disabled = enabled?.() === false;
    for (const panel of [...current.panels, current.tools]) panel?.render();
    setText(find("title"), capitalised(current.variant()));
    setText(document.querySelector("title") ?? find("title"), `${capitalised(current.variant())} · Dragonfish`);
  };
}
