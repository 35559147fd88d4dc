// Times the page on both hosts. Usage: node measure.js [bench]
// DRAGONFISH_BINARIES should name a release build, and DRAGONFISH_SITE the built site.

import { execFileSync } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { Board } from "./board.js";
import { launchBrowser, playMatch, program, scratch, startServer, startSite } from "./harness.js";
import { benchInBrowser, timeToFrame } from "./probes.js";
import { bushyGame } from "./samples.js";

const RUNS = 5;

function report(what, values, unit = "ms") {
  values.sort((a, b) => a - b);
  const [median, least, most] = [values[values.length >> 1], values[0], values.at(-1)].map(Math.round);
  console.log(`${what}: median ${median} ${unit}, from ${least} to ${most}, of ${values.length}`);
}

async function repeat(count, measure) {
  const values = [];
  for (let run = 0; run < count; run++) values.push(await measure(run));
  return values;
}

/** Native and WebAssembly take turns, so that both meet the same load. */
async function compareBench({ page }) {
  const shares = await repeat(RUNS, async () => {
    const [, nodes, speed] = execFileSync(program("dragonfish"), ["bench"], { encoding: "utf8" }).match(
      /(\d+) nodes (\d+) nps/,
    );
    const found = await benchInBrowser(page);
    console.log(`native ${nodes} nodes at ${speed}; WebAssembly ${found.nodes} at ${Math.round(found.speed)}`);
    return (100 * found.speed) / speed;
  });
  report("Share of native speed", shares, "%");
}

async function timeOpening(address) {
  const page = await (await browser.newContext()).newPage();
  await page.addInitScript(() => {
    window.usable = new Promise((resolve) => {
      const poll = () =>
        document.querySelector(".movable") ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(poll);
      poll();
    });
  });
  await page.goto(address);
  return page.evaluate(() => window.usable).finally(() => page.context().close());
}

function timeMoves(board) {
  return repeat(24, async (run) => {
    const [file, [from, to]] = ["abcijk"[run >> 2], ["23", "76", "34", "65"][run % 4]];
    await board.settles(".movable");
    await board.click(`2${file}${from}`);
    await board.page.waitForTimeout(200);
    return timeToFrame(board.page, "pointerdown", `[data-square="2${file}${to}"] svg`, () =>
      board.click(`2${file}${to}`),
    );
  });
}

/** From the abort of a search until its seat has answered another request, which it can do only once it has stopped. */
function timeStops({ page }) {
  return page.evaluate(async () => {
    const host = (await import(new URL("host.js", location.href))).connect({});
    const order = { game: "", engine: (await host.ask("setup")).engines[0].name, options: {}, line: {} };
    const times = [];
    for (let run = 0; run < 20; run++) {
      const controller = new AbortController();
      await new Promise((resolve) =>
        host.search("probe", { ...order, milliseconds: 60_000 }, resolve, controller.signal).catch(() => {}),
      );
      await new Promise((resolve) => setTimeout(resolve, 150 + 7 * run));
      const began = performance.now();
      controller.abort();
      await host.search("probe", order, () => {}, new AbortController().signal);
      times.push(performance.now() - began);
    }
    return times;
  });
}

async function timeFile(board, text, selector) {
  const file = join(scratch, "games.pgn");
  writeFileSync(file, text);
  const times = await repeat(RUNS, async () => {
    await board.load("k7/8/8/8/8/8/8/KR6 w");
    await board.go("Games");
    await board.page.waitForTimeout(500);
    return timeToFrame(board.page, "change", selector, () => board.page.setInputFiles("#exchange input", file));
  });
  return [`${(statSync(file).size / 1e6).toFixed(2)} MB`, times];
}

async function timePage(kind, { address }, games) {
  report(`${kind}: usable after opening`, await repeat(RUNS, () => timeOpening(address)));
  const board = await Board.open(browser, address, { reducedMotion: "no-preference" });
  report(`${kind}: a search stops`, await timeStops(board));
  await board.go("Analyse");
  await board.keys("a");
  report(`${kind}: a move while the engine thinks`, await timeMoves(board));
  await board.keys("a");
  const [size, times] = await timeFile(board, games, "#games [aria-current]");
  report(`${kind}: 10,000 games (${size}) open`, times);
  report(`${kind}: 1,000 variations open`, (await timeFile(board, bushyGame(), ".branch"))[1]);
  report(`${kind}: a move among them`, await timeMoves(board));
  await board.page.context().close();
}

const [browser, server, site] = await Promise.all([launchBrowser(), startServer(), startSite()]);
if (process.argv[2] === "bench") {
  await compareBench(await Board.open(browser, site.address));
} else {
  const games = playMatch(10, "-each", "nodes=2000").repeat(500);
  for (const [kind, host] of Object.entries({ server, site })) await timePage(kind, host, games);
}
await Promise.all([browser.close(), server.stop(), site.stop()]);
