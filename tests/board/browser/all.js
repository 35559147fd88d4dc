// The page, used as people use it. One browser serves all the tests, each with fresh storage.

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Board, launchBrowser, MOCK_ENGINE, playMatch, scratch, startServer } from "./harness.js";

const servers = [startServer(), startServer(MOCK_ENGINE), startServer("--variant", "chaos")];
const [browser, real, mock, chaos] = await Promise.all([launchBrowser(), ...servers]);
after(() => Promise.all([browser.close(), real.stop(), mock.stop(), chaos.stop()]));

const mockInput = () => readFileSync(join(scratch, "input"), "utf8");

function scenario(name, run, { server = real, ...options } = {}) {
  test(name, { timeout: 60_000 }, async (context) => {
    const board = await Board.open(browser, server, options);
    context.after(() => board.page.context().close());
    const until = async (condition) => {
      while (!(await condition())) await sleep(50, undefined, { signal: context.signal });
    };
    await run(board, board.page, until);
    assert.deepEqual(board.errors, []);
  });
}

scenario("two people play to mate, with a freeze and a capture from afar", async (board, page) => {
  await board.press("Two people");
  await page.mouse.move(...(await board.centre("2e4")));
  assert.deepEqual(await board.marked("column"), ["1e4", "2e4", "3e4"]);
  await board.click("3c1");
  assert.deepEqual(await board.marked("target"), ["3a4", "3e4", "3f3"]);
  await board.sees("#rules", "Leaps three squares");

  await board.play("1c11c2", "2c72c6", "1c21c3", "2c62c5", "1c31c4", "2c52c4", "3g13d4");
  assert.deepEqual(await board.marked("frozen"), ["2c4"]);
  await board.click("2c4");
  await board.sees("#status", "Warrior on 2c4 is frozen");
  assert.deepEqual(await board.marked("target"), []);

  await board.drag("3g8", "3a2");
  await board.settles("[data-square='3a2'].last");
  await board.click("3d4");
  assert.deepEqual(await board.marked("afar"), ["2c4"]);
  await board.click("2c4");
  await board.sees("#status", "Scarlet to move");
  assert.deepEqual([await board.pieceOn("3d4"), await board.pieceOn("2c4")], ["0R", undefined]);

  await board.play("2l72l6", "3d43g7");
  await board.sees("#status", "Gold wins by checkmate");
  assert.deepEqual([await board.marked("checked"), await board.marked("last")], [["2g8"], ["3d4", "3g7"]]);
  await board.tab("Games");
  assert.match((await board.save("Save PGN")).replaceAll("\n", " "), /\[Result "1-0"\].*5\. R3d4x2c4 W2l7-2l6 6\. R3d4x3g7# 1-0/);
});

scenario("the engine plays either side, with hint, undo and flip", async (board, page) => {
  await page.selectOption("#move-time", "100");
  await board.drag("2g2", "2g3");
  await board.sees(".move >> nth=1");
  await board.press("Undo");
  await board.sees("#moves .empty");
  await board.press("Hint");
  await board.sees(".arrow.hint .head");

  await board.press("As Scarlet");
  await board.sees("#status", "Scarlet to move");
  const firstSquare = () => page.locator(".square").first().getAttribute("data-square");
  assert.equal(await firstSquare(), "3l1");
  await board.press("Flip");
  assert.equal(await firstSquare(), "3a8");
});

scenario("two agents play until they are paused", async (board, page) => {
  await page.selectOption("#move-time", "100");
  await board.press("Watch");
  await page.locator("#player-0").getByLabel("Agent").selectOption("random");
  await page.locator("#player-1").getByLabel("Agent").selectOption("gygax");
  await board.press("New game");
  await board.sees(".move >> nth=1");
  await board.press("Pause");
  await board.sees("#status", "to move");
  await board.tab("Games");
  assert.match(await board.save("Save PGN"), /\[White "random"\]\n\[Black "gygax, level 3"\]/);
});

scenario("a runner's file is stepped through, and survives a variation and a reload", async (board, page) => {
  const pgn = playMatch(2, "-each", "depth=1", "-maxmoves", "12");
  const second = pgn.split("[Event ")[2].match(/[A-Z]\d[a-l]\d[-x]\d[a-l]\d[+#]?/g);
  await board.load(pgn);
  await board.sees("#game-count", "4 of 4 games");
  await board.sees("#name-0", "Ada");
  await page.keyboard.press("]");
  await board.sees("#name-0", "Bert");
  assert.deepEqual(await board.moves(), second);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await board.sees("#comment", /^[+-]\d+\.\d\d\/1 /);
  await board.sees(`[data-square="${second.at(-2).slice(5, 8)}"].last`);
  await board.sees("#score", /\d/);

  await page.keyboard.press("Home");
  await page.locator(".square.last").first().waitFor({ state: "detached" });
  await board.play("2l22l3");
  await page.reload();
  await board.sees("#games [aria-current]", "Bert – Ada");
  assert.deepEqual([await board.moves(), await board.pieceOn("2l3")], [["W2l2-2l3"], "0W"]);
  await board.press("Back to the game");
  assert.deepEqual(await board.moves(), second);
  await page.fill("#filter", "4");
  await board.sees("#game-count", "1 of 4 games");
});

scenario("a slider moves the score, and the weights save as an agent", async (board, page, until) => {
  await board.load("1. R3g1x3a7 W2l7-2l6 *");
  await board.sees(".move");
  await page.keyboard.press("End");
  await board.sees("[data-square='2l6'].last");
  await page.selectOption("#analysis-time", "200");
  await page.getByRole("switch", { name: "Analysis" }).check();
  await board.sees(".variation >> nth=2");
  await board.sees(".arrow.best .head");
  await board.tab("Weights");
  await board.sees("#total", /\d/);
  const number = async (selector) => Number((await page.textContent(selector)).replace("−", "-"));
  const [total, score] = [await number("#total"), await number("#score")];

  const slider = page.getByRole("slider", { name: "WeightSylph" });
  const before = Number(await slider.inputValue());
  await slider.fill("500");
  await board.sees(".weight:has-text('Material') output", "+5.00");
  assert.ok(Math.abs((await number("#total")) - total - (500 - before) / 100) < 0.025);
  await until(async () => Math.abs((await number("#score")) - score) > 1.5);

  const agent = await board.save("Save agent");
  assert.equal(agent.match(/^setoption name Weight\w+ value [\d.-]+$/gm).length, 25);
  await page.selectOption("#preset", "gygax");
  await board.sees(".weight:has-text('Material') output", "+1.00");
  await board.load("setoption name WeightSylph value 1001\n", "#agent-file");
  await board.sees("#notice", "WeightSylph takes a number from 0 to 1000");
  await board.load(agent, "#agent-file");
  await board.sees(".weight:has-text('Material') output", "+5.00");
});

scenario("the players' scores are shown until a review replaces them", async (board, page) => {
  await board.load("1. R3g1-3d4 {+M3/4 0.1s} R3g8-3a2 {+1.25/1 0.1s} 2. R3d4x3g7# 1-0");
  await page.locator(".move").nth(0).click();
  await board.sees("#score", "#1");
  await page.keyboard.press("ArrowRight");
  await board.sees("#score", "−1.25");
  await board.press("Review");
  await board.sees("#score", "#1");
});

scenario("names and comments stay text, and bad input loses nothing", async (board, page) => {
  const markup = "<img src=x><b id=planted>";
  await board.load(`[White "${markup}"]\n[Event "${markup}"]\n1. 2g22g3 {${markup}} *\n`.repeat(2));
  await page.locator(".move").click();
  for (const place of ["#name-0", "#tags", "#games", "#comment"]) await board.sees(place, markup);
  await board.load("1. <b/id=planted> *");
  await board.sees("#notice", "'<b/id=planted>' is not a move");
  assert.equal(await page.locator("#planted").count(), 0);

  const fen = "12/12/12/12/12/12/12/12|10k1/12/12/12/12/12/12/W3K7|12/12/12/12/12/12/12/12 b - - 0 7";
  await board.load(fen);
  await board.sees("#notice", "FEN is refused");
  assert.deepEqual(await board.moves(), ["W2g2-2g3"]);
  await board.load(`\ufeff${fen.replace("W", "O")}\r\n\r\n`);
  await board.sees("[data-square='2a1'] [data-piece='0O']");
  assert.equal(await board.save("Save FEN"), `${fen.replace("W", "O")}\n`);
});

scenario(
  "an engine that dies is restarted, and closing the page stops its search",
  async (board, page, until) => {
    writeFileSync(join(scratch, "die"), "");
    await page.selectOption("#analysis-time", "3600000");
    await page.getByRole("switch", { name: "Analysis" }).check();
    await board.sees("#notice", "Mock failed: it ended (exit status: 3). It has been restarted.");
    await board.sees("#score", "+0.42");

    writeFileSync(join(scratch, "keep-dying"), "");
    await board.press("New game");
    await board.sees("#notice-action");
    rmSync(join(scratch, "keep-dying"));
    await board.press("Try again");
    await board.sees("#score", "+0.42");

    const isStopped = () => mockInput().endsWith("stop\n");
    assert.ok(!isStopped());
    await page.close();
    await until(isStopped);
  },
  { server: mock },
);

scenario(
  "the weights and the terms are those that the engine has",
  async (board, page, until) => {
    await board.tab("Weights");
    await board.sees(".weight:has-text('Luck') output", "+0.12");
    await board.sees(".weight:has-text('Network') output", "+0.30");
    await page.getByRole("switch", { name: "Use NNUE" }).uncheck();
    await board.sees("#total", "+0.12");
    const agent = "setoption name Use NNUE value false\nsetoption name WeightLuck value 100\n";
    assert.equal(await board.save("Save agent"), agent);

    await board.press("Hint");
    await until(() => /Threads value 1\nsetoption name Use NNUE value false\n.*\ngo /s.test(mockInput()));
  },
  { server: mock },
);

scenario(
  "a phone shows all three levels at once, and moves by touch",
  async (board, page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    assert.ok((await board.centre("1a1"))[1] < (await page.locator("#toolbar").boundingBox()).y);
    for (const square of ["2f1", "1f1"]) await page.touchscreen.tap(...(await board.centre(square)));
    await board.sees("[data-square='1f1'] [data-piece='0M']");
  },
  { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
);

scenario(
  "an exotic game shows a blast, and asks what a pawn becomes",
  async (board, page) => {
    await board.sees("#title", "Chaos");
    await board.press("Two people");
    await board.load("8/1P6/3n3k/4x3/8/8/8/K3R3 w - - 0 1");
    await board.settles("[data-square='b7'] [data-piece='0P']");
    await board.drag("e1", "e5");
    await board.settles("[data-square='e5'].last");
    assert.deepEqual([await board.pieceOn("e5"), await board.pieceOn("d6")], ["0R", undefined]);
    assert.deepEqual(await board.marked("last"), ["d6", "e1", "e5"]);
    await board.drag("h6", "h7");
    await board.settles("[data-square='h7'].last");

    for (const square of ["b7", "b8"]) await board.click(square);
    await page.locator("#promotion").getByRole("button", { name: "Knight" }).click();
    await board.settles("[data-square='b8'] [data-piece='0N']");
    assert.deepEqual(await board.moves(), ["Rxe5", "Kh7", "b8=N"]);

    await board.load('[Variant "lich"]\n\n1. e4 e5 *');
    await board.sees("#notice", "--variant lich");
  },
  { server: chaos },
);
