// Games against the engine, by clock and by link, in all variants; the lessons; trying again.

import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";

import { Board, PHONE } from "./board.js";
import { ELEVEN, MATE, pgnOf } from "./samples.js";
import { browser, scenario } from "./scenario.js";

scenario("the engine plays either side, and answers a move that is played again", async (board, { page }) => {
  await board.choose("Per move", "100");
  await board.play("2g22g3");
  await board.sees("#moves .move >> nth=1");
  await board.keys("ArrowLeft", "ArrowLeft");
  await board.play("2g22g3");
  await board.sees("#headline", /^1….*Gold to move/);
  await board.settles(".movable");
  await board.press("Hint");
  await board.sees(".arrow.hint");

  await board.newGame("As Scarlet");
  await board.sees("#headline", "Scarlet to move");
  await board.settles(".movable");
  await board.click((await board.marked("movable"))[0]);
  await board.click((await board.marked("target"))[0]);
  await board.sees("#moves .move >> nth=2");
  await board.press("Undo");
  assert.equal((await board.moves()).length, 1);
  assert.equal(await page.locator(".square").first().getAttribute("data-square"), "3l1");
  await board.press("Resign");
  await board.sees("#headline", "Gold wins by resignation");
  await board.press("Undo");
  await board.sees("#headline", "Scarlet to move");
});

scenario("two agents play until they are paused, each with its evaluation named", async (board) => {
  await board.choose("Per move", "100");
  await board.newGame("Watch", { Level: "3" });
  await board.sees("#plate-0", "with the network");
  await board.choose("Scarlet player", "gygax");
  await board.sees("#plate-1", /gygax, level 3.*with the weights/);
  await board.sees(`#moves .opinion >> nth=${(await board.count("#moves .opinion")) + 2}`);
  await board.press("Pause");
  await board.sees("#headline", "to move");
  assert.match(await board.pgn(), /\[Black "[^"]*gygax, level 3"\]/);
});

scenario("a clock runs, survives a reload, gains its increment and loses the game", async (board, { page }) => {
  await page.clock.install();
  await board.newGame("Two people", { Clock: "3+2" });
  await board.play("2a22a3");
  await page.clock.fastForward(60_000);
  await board.play("2a72a6");
  await board.sees("#plate-1 .clock", /^(2:0[0-2]|1:[45]\d)$/);
  await page.clock.fastForward(120_000);
  await board.reload();
  await board.sees("#plate-0 .clock.running", /^(1:0[0-2]|0:[345]\d)$/);
  await page.clock.fastForward(70_000);
  await board.sees("#headline", "Scarlet wins on time");
  assert.deepEqual(await board.marked("movable"), []);
  assert.match(
    await board.pgn(),
    /\[Result "0-1"\].*\[TimeControl "180\+2"\] \[Termination "time forfeit"\] 1\. W2a2-2a3 \{\[%clk 0:03:02\]\}/,
  );
});

scenario("the engine plays by the clock", async (board) => {
  await board.newGame("As Gold", { Level: "10", Clock: "own", Minutes: 0.5, "Seconds added per move": 0 });
  await board.play("2g22g3");
  await board.sees("#moves .move >> nth=1");
  await board.sees("#plate-1 .clock:not(.running)", /^0:[12]\d$/);
});

scenario("every variant is played from the one page", async (board, { page }) => {
  await board.choose("Per move", "100");
  for (const variant of ["chess", "lich", "swarm", "fortress", "chaos"]) {
    await board.newGame("As White", { Game: variant });
    await board.play("a2a3");
    await board.sees("#moves .move >> nth=1");
    assert.equal((await page.textContent("#title")).toLowerCase(), variant);
  }
  await board.load("8/1P6/3n3k/4x3/8/8/8/K3R3 w - - 0 1");
  await board.drag("e1", "e5");
  await board.settles("[data-square='d6'].last");
  assert.deepEqual([await board.pieceOn("e5"), await board.pieceOn("d6")], ["0R", undefined]);
  await board.load(MATE);
  await board.sees("#title", "Dragonchess");
});

scenario("two people play by sending a link back and forth", async (gold, { host, context }) => {
  await gold.newGame("By link");
  await gold.play("3g13d4");
  await gold.sees("#headline", "Send link");
  const scarlet = await Board.open(browser, await gold.shared("Play on"), PHONE);
  context.after(() => scarlet.page.context().close());
  await scarlet.settles("[data-square='3d4'].last");
  await scarlet.tap("3g8", "3a2");
  await scarlet.reload();
  await gold.page.goto(await scarlet.shared("Play on"));
  await gold.settles("[data-square='3a2'].last");
  await gold.play("3d43g7");
  await scarlet.paste(await gold.shared("Play on"));
  await scarlet.sees("#headline", "Gold wins by checkmate");
  await gold.page.goto(`${host.address}#games`);
  await gold.sees("#kept .game", "1-0");
  assert.equal(await gold.count("#kept .game"), 1);
});

scenario("a link shares an analysis, and a damaged or huge one replaces nothing", async (board, { page, host }) => {
  await board.load("1. W2a2-2a3 {ours} (1. W2b2-2b3!? W2b7-2b6) *");
  await page.locator(".branch .move").last().click();
  const [link, saved] = [await board.shared("Analysis"), await board.pgn()];
  await board.load(pgnOf(ELEVEN));
  const linkTo = (text) => `${host.address}#game=${deflateSync(text).toString("base64url")}`;
  for (const [address, cause] of [
    [link.slice(0, -20), "damaged"],
    [linkTo(" ".repeat(20 << 20)), "too large"],
    [link.replace(/(=.{30})(.)/, (_, before, letter) => before + (letter === "A" ? "B" : "A")), "damaged"],
    [linkTo("1. W2a2-2a8 *"), "cannot go to 2a8"],
  ]) {
    await page.goto(address);
    await board.sees(".notice", cause);
    assert.deepEqual(await board.moves(), ELEVEN);
  }
  const other = await board.tab(link);
  await other.settles("[data-square='2b6'].last");
  assert.equal(await other.pgn(), saved);
});

scenario("a lesson can be failed, tried again and finished, and the last leads to a game", async (board, { page }) => {
  await board.go("Learn");
  await board.play("2e52e6", "2e62e7");
  await board.press("Start again");
  await board.settles("[data-square='2e6'].star");
  await board.press("Hint");
  await board.sees(".arrow.hint");
  await board.play("2e52e6", "2e62f7", "2f72f8");
  await board.sees("#headline", "Well done");
  await board.reload();
  await board.sees("#course", "1 of 18 done");
  await page.locator("#lessons button").last().click();
  await board.play("3g13d4", "3d43g7");
  await board.press("Play a game");
  await board.sees("#plate-1", "level 1");
});

scenario("a review marks a blunder with the better line, and lets it be tried again", async (board) => {
  await board.load(MATE);
  await board.press("Review");
  await board.sees("#graph circle[data-mark='??']");
  await board.sees("#review", "Review");
  await board.page.locator(".tally .side-1").getByRole("button", { name: "1 blunder" }).click();
  await board.sees("#detail", /Blunder\..*was best/);
  await board.settles("[data-square='3a2'][data-mark='??']");
  const saved = await board.pgn();
  const [, from, to] = saved.match(/3a2\?\? \{[^}]*\} \(1\.\.\. .(...).(...)/);
  await board.press("Try again");
  await board.play("3g83l3");
  await board.sees("#headline", "You can do better");
  await board.play(from + to);
  await board.sees("#headline", "Good move!");
  await board.press("Done");
  assert.equal(await board.pgn(), saved);
});

scenario("in a game by link, whoever resigns loses, and can tell the other", async (gold, { context }) => {
  await gold.newGame("By link");
  await gold.play("2a22a3");
  await gold.press("Flip");
  await gold.sees("#headline", "Send link");
  await gold.press("Resign");
  await gold.sees("#headline", "Scarlet wins by resignation");
  await gold.press("Undo");

  const scarlet = await Board.open(browser, await gold.shared("Play on"));
  context.after(() => scarlet.page.context().close());
  await scarlet.settles("[data-square='2a3'].last");
  await scarlet.press("Resign");
  await scarlet.sees("#headline", /Gold wins by resignation.*Send link/);
  await gold.paste(await scarlet.shared("Play on"));
  await gold.sees("#headline", "Gold wins by resignation");
  await gold.lacks("#bar.flipped");
});

scenario("a game is reopened from its player's side", async (board, { page }) => {
  await board.choose("Per move", "100");
  await board.newGame("As Scarlet");
  await board.sees("#moves .move");
  await board.newGame("As Gold");
  await board.go("Games");
  await page.locator("#kept .game").click();
  await board.sees("#bar.flipped");
});

scenario("moves tried in the analysis stay out of a game by link or against the engine", async (board) => {
  await board.newGame("By link");
  await board.play("3g13d4");
  const link = await board.shared("Play on");
  await board.go("Analyse");
  await board.play("3g83a2", "3d43g7");
  await board.go("Play");
  await board.sees("#headline", "Scarlet to move");
  assert.equal(await board.shared("Play on"), link);
  assert.match(await board.pgn(), / 1\. R3g1-3d4 \(1\. R3g1-3d4 R3g8x3a2 2\. R3d4x3g7#\) \*$/);

  await board.newGame("As Gold");
  await board.play("2a22a3");
  await board.sees("#moves .move >> nth=1");
  const played = await board.moves();
  await board.go("Analyse");
  await board.settles(".movable");
  await board.click((await board.marked("movable"))[0]);
  await board.click((await board.marked("target"))[0]);
  await board.sees(".branch");
  await board.go("Play");
  await board.sees("#headline", /^1….*Gold to move/);
  assert.deepEqual(await board.moves(), played);
});

scenario(
  "a clock is offered again for the next game, and gains nothing while its game is away",
  async (board, { page }) => {
    await page.clock.install();
    await board.newGame("Two people", { Clock: "own", Minutes: 7 });
    await board.play("2a22a3");
    await page.clock.fastForward(120_000);
    await board.newGame("Two people");
    await board.sees("#plate-1 .clock", "7:00");
    await board.go("Games");
    await page.locator("#kept .game").click();
    await board.sees("#plate-1 .clock", /^(5:00|4:\d\d)$/);
  },
);
