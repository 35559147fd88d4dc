// The main flows in Firefox, which Playwright cannot drive as distributions build it.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

import { locate, scratch, startServer, startSite } from "./harness.js";

const downloads = mkdtempSync(join(scratch, "downloads-"));
const extraPrefsFirefox = {
  "browser.download.dir": downloads,
  "browser.download.folderList": 2,
  "browser.download.alwaysOpenPanel": false,
};
const defaultViewport = { width: 1366, height: 657 };
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: locate(process.env.FIREFOX ?? "firefox-esr"),
  extraPrefsFirefox,
  defaultViewport,
});
after(() => browser.close());

for (const [kind, start] of Object.entries({ server: startServer, site: startSite })) {
  test(`Firefox plays, studies, saves, opens, shares and reloads (${kind})`, { timeout: 180_000 }, async (context) => {
    const [host, page, errors] = [await start(), await browser.newPage(), []];
    context.after(() => Promise.all([page.close(), host.stop()]));
    page.on("pageerror", (error) => errors.push(error));
    const sees = (selector, text = "") =>
      page.waitForFunction(
        (selector, text) =>
          [...document.querySelectorAll(selector)].some(({ textContent }) => textContent.includes(text)),
        { polling: 50 },
        selector,
        text,
      );
    const press = (text) => page.locator(`button::-p-text(${text})`).click();
    const square = (name) => `#stage[aria-busy="false"] [data-square="${name}"]`;
    const play = async (from, to) => {
      await sees(`${square(from)}.movable`);
      await page.click(square(from));
      await page.click(square(to));
    };

    await page.goto(host.address);
    await play("2g2", "2g3");
    await sees("#headline", "1…");
    await page.reload();
    await sees("#headline", "Gold to move");
    await page.type("#typed", "2a22a3\n");
    await sees("#headline", "2…");

    const pgn = '[White "Zoë"]\n\n1. R3g1-3d4 {bold} (1. W2a2-2a3) R3g8x3a2 2. R3d4x3g7# 1-0\n\n';
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "game.pgn"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, pgn);
    await sees("#plate-0", "Zoë");
    await page.select('[aria-label="Time for a position"]', "3600000");
    await page.focus('[aria-label="Lines"]');
    await page.keyboard.press("ArrowRight");
    await sees("#moves [aria-current]", "3g1-3d4");
    assert.equal(await page.$eval('[aria-label="Lines"]', ({ value }) => value), "3");
    await page.click("#analysis [role=switch]");
    await sees(".variation", "1…");
    await page.keyboard.press("ArrowRight");
    await sees("#score", "#1");
    await page.click("#review");
    await sees(".count", "1 blunder");
    await sees("#review", "Review");
    if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
    await page.click("#analysis [role=switch]");

    const file = join(downloads, "dragonchess.pgn");
    await page.click('[aria-label="Share"]');
    await press("Save PGN");
    while (!existsSync(file) || !readFileSync(file, "utf8").trim().endsWith("1-0"))
      await sleep(50, undefined, { signal: context.signal });
    const saved = readFileSync(file, "utf8");
    rmSync(file);
    assert.match(saved, /Zoë.*\{bold\}.*\(1\.\sW2a2-2a3\).*R3g8x3a2\?\?/s);
    const link = await page.$$eval("dialog input", (inputs) => inputs[1].value);
    await page.keyboard.press("Escape");

    writeFileSync(join(scratch, "two.pgn"), saved + pgn);
    await page.click('nav [href="#games"]');
    await (await page.waitForSelector("#exchange input")).uploadFile(join(scratch, "two.pgn"));
    await sees("#games [aria-current]", "Zoë");
    await page.waitForFunction(async () => {
      const database = await new Promise(
        (resolve) => (indexedDB.open("dragonfish").onsuccess = ({ target }) => resolve(target.result)),
      );
      return new Promise(
        (resolve) =>
          (database.transaction("files").objectStore("files").count().onsuccess = ({ target }) =>
            resolve(target.result)),
      );
    });
    if (kind === "site") {
      await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
      await host.stop();
    }
    await page.reload();
    await sees("#game-count", "2 of 2 games");
    await page.evaluate((address) => location.assign(address), link);
    await sees(`${square("3a2")}[data-mark="??"]`);
    assert.deepEqual(errors, []);
  });
}
