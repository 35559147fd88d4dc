// Runs a scenario against dragonfish-board and against the static site, each time with fresh storage.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Board } from "./board.js";
import { launchBrowser, startServer, startSite } from "./harness.js";

const STARTERS = { server: startServer, site: () => startSite() };

export const [browser, server, site] = await Promise.all([launchBrowser(), startServer(), startSite()]);
after(() => Promise.all([browser.close(), server.stop(), site.stop()]));

/**
 * With `flags`, or `own`, it gets a host of its own, which it may stop and restart. `on` names the only host to run on.
 * The other options are those of a browser context.
 */
export function scenario(name, options, run = options) {
  const { flags, own, on = flags && "server", ...settings } = options === run ? {} : options;
  for (const kind of on ? [on] : Object.keys(STARTERS)) {
    test(`${name} (${kind})`, { timeout: 120_000 }, async (context) => {
      const host = flags || own ? await STARTERS[kind](flags) : { server, site }[kind];
      if (flags || own) context.after(() => host.stop());
      const board = await Board.open(browser, host.address, settings);
      context.after(() => board.page.context().close());
      const until = async (condition) => {
        while (!(await condition())) await sleep(30, undefined, { signal: context.signal });
      };
      await run(board, { page: board.page, until, host, kind, context });
      assert.deepEqual(board.errors, []);
    });
  }
}
