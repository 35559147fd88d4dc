// What only the static site does: it runs the engine itself, installs, works offline and updates.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { program, scratch, SITE, startSite } from "./harness.js";
import { benchInBrowser } from "./probes.js";
import { scenario } from "./scenario.js";

const INSTALLED = { on: "site", own: true, serviceWorkers: "allow" };
const isServed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

scenario("the engine searches as the native one does, and the site is small", { on: "site" }, async (_, { page }) => {
  const native = execFileSync(program("dragonfish"), ["bench"], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
  });
  assert.equal((await benchInBrowser(page)).nodes, Number(native.match(/(\d+) nodes/)[1]));
  const files = readdirSync(SITE, { recursive: true })
    .map((name) => join(SITE, name))
    .filter((path) => statSync(path).isFile());
  assert.ok(files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0) <= 5e6);
});

scenario("a search is stopped without losing its worker", { on: "site" }, async (board, { page }) => {
  await board.go("Analyse");
  await board.choose("Time for a position", "3600000");
  await board.keys("a");
  await board.sees("#depth", /Depth ([6-9]|1\d)/);
  const workers = page.workers();
  await board.play("2a22a3");
  await board.sees(".variation", "1…");
  assert.ok(page.workers().every((worker) => workers.includes(worker)));
});

scenario("with the network cut, it opens and plays a whole game", INSTALLED, async (board, { page, host }) => {
  await isServed(page);
  const { errors, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).display], [[], "standalone"]);
  await host.stop();
  await page.context().setOffline(true);
  await board.reload();
  await board.choose("Per move", "100");
  await board.newGame("Watch", { Level: "4" });
  await board.choose("Scarlet player", "random");
  await page.locator("#moves .result").waitFor({ timeout: 100_000 });
  assert.match(await board.pgn(), /(1-0|0-1|1\/2)$/);
});

scenario("a new version comes whole, and keeps the game", INSTALLED, async (board, { page, context }) => {
  const folder = join(scratch, "versions");
  cpSync(SITE, folder, { recursive: true });
  const host = await startSite(folder);
  context.after(() => host.stop());
  await page.goto(host.address);
  await isServed(page);
  await board.newGame("Two people");
  await board.play("2a22a3");

  appendFileSync(join(folder, "main.js"), "document.body.dataset.version = 2;");
  await board.reload();
  assert.equal(await page.getAttribute("body", "data-version"), null);
  const worker = join(folder, "service-worker.js");
  writeFileSync(worker, readFileSync(worker, "utf8").replace(/VERSION = "\d+"/, 'VERSION = "2"'));
  // With two pages open the new version waits until it is asked for, and then reaches both.
  const other = await board.tab(host.address);
  await other.press("Update");
  await Promise.all([board, other].map((each) => each.sees("body[data-version]")));
  await board.settles("[data-square='2a3'].last");
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
});
