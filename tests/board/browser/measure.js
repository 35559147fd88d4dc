// Times the page: from a click to the frame that shows the move, and from choosing a file to its first game.

import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { Board, launchBrowser, playMatch, scratch, startServer } from "./harness.js";

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000];
const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
const board = await Board.open(browser, server);
const { page } = board;

/** The milliseconds from an event that `act` causes until a frame has been drawn in which `selector` matches. */
async function time(type, selector, act) {
  await page.evaluate(
    ([type, selector]) => {
      window.elapsed = new Promise((resolve) => {
        const poll = (event) =>
          document.querySelector(selector)
            ? setTimeout(() => resolve(performance.now() - event.timeStamp))
            : requestAnimationFrame(() => poll(event));
        addEventListener(type, (event) => requestAnimationFrame(() => poll(event)), { capture: true, once: true });
      });
    },
    [type, selector],
  );
  await act();
  return page.evaluate(() => window.elapsed);
}

function report(what, times) {
  times.sort((a, b) => a - b);
  const [median, worst] = [times[times.length >> 1], times.at(-1)].map(Math.round);
  console.log(`${what}: median ${median} ms, worst ${worst} ms of ${times.length}`);
}

await board.press("Two people");
const moves = [];
for (const file of "abcdefghijkl") {
  for (const [from, to] of ["23", "76", "34", "65"]) {
    await board.click(`2${file}${from}`);
    await page.waitForTimeout(200);
    moves.push(await time("pointerdown", `[data-square="2${file}${to}"] svg`, () => board.click(`2${file}${to}`)));
  }
}
report("A move", moves);

const twentyGames = Buffer.from(playMatch(10, "-each", "nodes=2000"));
for (const games of sizes) {
  const file = join(scratch, `${games}.pgn`);
  writeFileSync(file, Buffer.concat(Array(games / 20).fill(twentyGames)));
  const loads = [];
  for (let run = 0; run < 5; run++) {
    await board.press("New game");
    loads.push(await time("change", ".move", () => page.setInputFiles("#game-file", file)));
    await page.waitForTimeout(games / 20);
  }
  report(`${games} games (${Math.round(statSync(file).size / 1e6)} MB)`, loads);
}

await browser.close();
server.stop();
