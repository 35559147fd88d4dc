// Starts the page.

import { App } from "./app.js";
import { Notices } from "./control/notices.js";
import { find } from "./dom.js";
import { connect } from "./host.js";
import { Archive } from "./model/archive.js";
import { newGame } from "./model/game.js";
import { carryOver } from "./model/released.js";
import { loadSettings } from "./model/settings.js";
import { describe } from "./refusal.js";
import { createShell } from "./shell/shell.js";
import { loadLooks } from "./shell/looks.js";

const notices = new Notices(find("notices"));

/** The game that the page showed last, unless the command line asks for another variant. @param {Setup} setup @param {Archive} archive @param {Settings} settings @param {boolean} isReload */
async function firstGame(setup, archive, settings, isReload) {
  const last = await archive.load(settings.game);
  if (last && (isReload || !setup.variant || last.variant === setup.variant)) return last;
  const { name, start } = setup.variants.find((variant) => variant.name === setup.variant) ?? setup.variants[0];
  const latest = setup.variant && archive.summaries().find(({ variant }) => variant === name);
  return (latest && (await archive.load(latest.id))) || newGame(name, start, { players: [null, settings.opponent] });
}

async function start() {
  const host = connect(notices);
  /** @type {[Setup, Archive]} */
  const [setup, archive] = await Promise.all([host.ask("setup"), Archive.open()]);
  const looks = loadLooks(setup.layouts);
  const { settings, isReload } = loadSettings();
  /** @type {Partial<Settings>} */
  let carried = {};
  await notices.attempt(
    "carry over the game of the earlier version",
    async () => (carried = await carryOver(setup, archive)),
  );
  Object.assign(settings, carried);
  const app = new App(
    { host, setup, settings, game: await firstGame(setup, archive, settings, isReload) },
    archive,
    notices,
  );
  if (settings.game !== app.study.game.id) app.study.open(app.study.game, app.study.path);
  app.render = createShell(app, await looks);
  app.update(carried);
  await app.library
    .reopen()
    .catch((error) => notices.show("file", `Cannot reopen the file of games: ${describe(error)}`));
}

start().catch((error) =>
  notices.show("start", `The board cannot start: ${describe(error)}`, { action: ["Reload", () => location.reload()] }),
);
