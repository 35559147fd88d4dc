// What is needed can be found and read.

import assert from "node:assert/strict";

import { LAPTOP, PHONE, PHONE_ON_SIDE } from "./board.js";
import { ELEVEN, MATE, pgnOf } from "./samples.js";
import { scenario } from "./scenario.js";

for (const [name, options] of Object.entries({ upright: PHONE, "on its side": PHONE_ON_SIDE })) {
  scenario(
    `a phone ${name} shows every square, the status and the buttons at once`,
    options,
    async (board, { page }) => {
      for (const screen of ["Play", "Analyse", "Learn", "Editor"]) {
        await board.go(screen);
        await board.settles();
        assert.deepEqual(
          await board.hiddenAmong("#stage .square, #headline, #tools button, header :is(a, button):visible"),
          [],
        );
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), options.viewport.width);
      }
    },
  );
}

for (const viewport of [LAPTOP.viewport, { width: 1280, height: 800 }]) {
  scenario(
    `a laptop of ${viewport.width} by ${viewport.height} has nothing out of sight`,
    { viewport },
    async (board, { page }) => {
      await board.newGame("Watch");
      await board.press("Pause");
      for (const kind of await page.locator(".kinds button").all()) {
        await kind.click();
        assert.deepEqual(await board.hiddenAmong(".rules p, #players :is(button, select):visible"), []);
      }
      await board.load(pgnOf(ELEVEN).repeat(30));
      assert.ok((await board.hiddenAmong("#games .game")).length <= 20);
      await board.go("Analyse");
      await board.keys("a");
      await board.sees(".variation >> nth=2");
      assert.deepEqual(await board.hiddenAmong(".variation, #graph, #review"), []);
      assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
    },
  );
}

scenario("a line of analysis is shown whole, and a click plays it up to that move", async (board, { page, until }) => {
  await board.go("Analyse");
  await board.choose("Lines", "1");
  await board.keys("a");
  await board.sees(".variation .move >> nth=7");
  await until(
    async () => (await board.hiddenAmong(".variation .move:nth-child(-n + 7)").catch(() => [""])).length === 0,
  );
  // A move has no box if a deeper line replaces it just then.
  let box;
  await until(async () => (box = await page.locator(".variation .move").nth(3).boundingBox()) !== null);
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await until(async () => (await board.moves()).length > 0);
  assert.ok((await board.moves()).length >= 3);
});

scenario(
  "the graph has a scale, move numbers, a legend, hover text and marks, and a win ends at the top",
  async (board, { page }) => {
    await board.load("1. R3g1-3d4 {[%eval 0.2]} R3g8x3a2?? {[%eval #1]} 2. R3d4x3g7# 1-0");
    await board.sees("#graph circle[data-mark='??']");
    const labels = await page.locator("#graph text").allTextContents();
    assert.ok(
      ["+1", "0", "−1", "2"].every((label) => labels.includes(label)),
      `${labels}`,
    );
    await board.sees(".legend", "Review");
    const dot = await page.locator("#graph circle").boundingBox();
    await page.mouse.move(dot.x + 4, dot.y + 20);
    await board.sees(".tip", "1… R3g8x3a2 · Blunder · Review #1");
    await page.mouse.click(dot.x + 4, dot.y + 20);
    await board.sees("#moves [aria-current]", "3g8x3a2");
    const end = (await page.getAttribute("#graph .curve", "d")).match(/([\d.]+)h0$/)[1];
    assert.equal(Number(end), Number(await page.getAttribute("#graph .plot", "y")));
  },
);

scenario("the filter finds a player's wins, losses, draws and colour", async (board, { page }) => {
  const games = [
    ["Ada", "Bert", "1-0"],
    ["Bert", "Ada", "1-0"],
    ["Bert", "Ada", "0-1"],
    ["Ada", "Cy", "1/2-1/2"],
    ["Goldie", "Cy", "0-1"],
  ];
  await board.load(games.map(([White, Black, result]) => pgnOf(ELEVEN, { White, Black }, result)).join(""));
  const listed = async () => (await page.locator("#games .game > :first-child").allTextContents()).join("");
  for (const [text, wanted] of Object.entries({
    "ada wins": "13",
    "Ada lost": "2",
    "ada scarlet": "23",
    "bert ada wins": "2",
    draw: "4",
    "1/2": "4",
    "0-1": "35",
    2: "2",
    gold: "5",
  })) {
    await page.fill("#filter", text);
    assert.equal(await listed(), wanted, text);
  }
  await page.fill("#filter", "ada");
  await board.choose("Result", "Wins");
  await board.choose("Colour", "As Gold");
  assert.equal(await listed(), "1");
});

scenario("the status line names the last move, and a chosen piece hides neither hint nor result", async (board) => {
  await board.press("Hint");
  await board.sees("#headline", "Try");
  await board.click("2h1");
  await board.sees("#status", /Try .*Paladin on 2h1/);
  await board.choose("Per move", "10000");
  await board.choose("Scarlet level", "10");
  await board.play("2g22g3");
  await board.sees("#headline", "1. 2g2-2g3Scarlet is thinking");
  assert.ok(await board.button("Hint").isDisabled());
  await board.load(MATE);
  await board.keys("End");
  await board.settles(".checked");
  await board.click("2g8");
  await board.sees("#status", /Gold wins by checkmate.*King on 2g8/);
});

scenario("an error goes when its cause has", async (board) => {
  await board.paste("1. nonsense *");
  await board.sees(".notice", "nonsense");
  await board.load(MATE);
  await board.lacks(".notice");
});

scenario("a frozen King's check shows, and so do an enemy's targets", async (board) => {
  await board.click("3c8");
  assert.deepEqual(await board.marked("threat"), ["3a5", "3e5", "3f6"]);
  await board.click("3a5");
  assert.deepEqual(await board.moves(), []);
  await board.load("12/12/12/12/12/12/12/12|1o4k5/12/12/12/6O5/12/12/K11|6B5/12/12/12/12/12/12/12 b");
  const looks = await board.square("2g8").evaluate((square) => [square.ariaLabel, getComputedStyle(square).boxShadow]);
  assert.equal(looks[0], "2g8, Scarlet King, frozen, in check");
  assert.match(looks[1], /rgb\(255, 26, 26\) 0px 0px 0px 2px/);
});

scenario("Share is offered only where the board shows the game that it would share", async (board) => {
  for (const [screen, isOffered] of Object.entries({ Editor: false, Analyse: true, Learn: false, Play: true })) {
    await board.go(screen);
    assert.equal(await board.button("Share").isEnabled(), isOffered, screen);
  }
});

scenario("a phone shows the review that was asked for, and the way to open a file", PHONE, async (board, { until }) => {
  await board.newGame("Two people");
  await board.play("3g13d4", "3g83a2", "3d43g7");
  await board.press("Review");
  await board.sees("#graph");
  await until(async () => (await board.hiddenAmong("#graph, #review")).length === 0);
  await board.go("Games");
  assert.deepEqual(await board.hiddenAmong("#exchange button"), []);
});

scenario(
  "a phone on its side has room for the engine's level beside its clock",
  PHONE_ON_SIDE,
  async (board, { page }) => {
    await board.newGame("As Gold", { Clock: "10+5" });
    await board.sees("#plate-1 small", "with");
    const isCut = (elements) => elements.some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth);
    assert.equal(await page.locator(".plate :is(b, small)").evaluateAll(isCut), false);
  },
);
