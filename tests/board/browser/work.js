// No action loses work, and the page states nothing false.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { bushyGame, ELEVEN, MATE, pgnOf } from "./samples.js";
import { scenario } from "./scenario.js";

const PLAYERS = { White: "Ada", Black: "Bert" };

scenario(
  "moves in the middle of a game are a variation, which can be promoted, deleted and restored",
  async (board, { page }) => {
    await board.load(
      pgnOf([...ELEVEN.slice(0, 4), "{late}"], { ...PLAYERS, Termination: "adjudication" }, "1-0").replace("3. {", "{"),
    );
    await board.keys("ArrowRight", "ArrowRight");
    await board.play("2l22l3", "2l72l6");
    await board.keys("c");
    await page.getByRole("textbox", { name: "Comment" }).fill("a new idea");
    await board.press("Interesting move");
    await board.press("Done");
    await board.keys("ArrowLeft");
    await board.play("2k72k6");
    const whole = await board.pgn();
    assert.match(whole, /\[White "Ada"\] \[Black "Bert"\] \[Result "1-0"\].*\[Termination "adjudication"\]/);
    assert.ok(
      whole.endsWith("2. W2b2-2b3 (2. W2l2-2l3 W2l7-2l6!? {a new idea} (2... W2k7-2k6)) 2... W2b7-2b6 {late} 1-0"),
      whole,
    );

    await board.press("Promote the variation");
    assert.match(await board.pgn(), /\(2\. W2l2-2l3 W2k7-2k6 \(2\.\.\. W2l7-2l6!\?/);
    await board.press("Make it the main line");
    assert.match(
      await board.pgn(),
      /\[Result "\*"\] \[Variant "dragonchess"\] 1\. .* 2\. W2l2-2l3 \(2\. W2b2-2b3 W2b7-2b6 \{late\}\)/,
    );
    await board.keys("ArrowLeft");
    const promoted = await board.pgn();
    await board.press("Delete from here");
    assert.deepEqual(await board.moves(), ELEVEN.slice(0, 4));
    await board.reload();
    await board.press("Restore");
    assert.equal(await board.pgn(), promoted);
  },
);

scenario("moves after the end of a decided game leave its result alone", async (board) => {
  await board.load(pgnOf(ELEVEN.slice(0, 1), PLAYERS, "0-1"));
  await board.keys("End");
  await board.play("2l72l6");
  assert.match(await board.pgn(), / 1\. W2a2-2a3 \(1\. W2a2-2a3 W2l7-2l6\) 0-1$/);
});

scenario("an annotated game is saved as it came", async (board) => {
  const moves =
    "{Opening words} 1. W2a2-2a3! $14 {why} ({Or} 1. W2b2-2b3?? W2b7-2b6 (1... -- $2 2. W2c2-2c3)) 1... W2a7-2a6 $200 {closing words} 1/2-1/2";
  await board.load(`[White "Ada"]\n[Annotator "Cy"]\n\n${moves}`);
  const saved = await board.pgn();
  assert.ok(saved.endsWith(`[Annotator "Cy"] ${moves}`), saved);
  await board.page.locator(".branch .move").last().click();
  await board.settles("[data-square='2c3'] .drawing");
});

scenario("work on a game of a file is still there after ] and [", async (board) => {
  await board.load(MATE + pgnOf(ELEVEN, PLAYERS).replace(/^/, "\n\n"));
  await board.go("Analyse", "Review");
  await board.play("2l22l3");
  await board.keys("Home");
  await board.press("Review");
  await board.sees(".count:enabled", "1 blunder");
  await board.sees("#review", "Review");
  const worked = await board.pgn();
  assert.match(worked, /\(1\. W2l2-2l3\).*R3g8x3a2\?\? \{\[%eval #1\]\} \(1\.\.\. /);
  await board.keys("]");
  await board.sees("#plate-0", "Ada");
  await board.keys("[");
  await board.sees(".stepper", "Game 1 of 2");
  assert.equal(await board.pgn(), worked);
});

scenario("a new game or a stray paste leaves a way back", async (board) => {
  await board.newGame("Two people");
  await board.play("2a22a3", "2a72a6");
  await board.paste("1-0");
  await board.sees(".notice", "it holds no game");
  assert.deepEqual(await board.moves(), ELEVEN.slice(0, 2));
  await board.newGame("Two people");
  await board.reload();
  assert.deepEqual(await board.moves(), []);
  await board.go("Games");
  assert.equal(await board.count("#kept .game"), 1);
  await board.page.locator("#kept .game").click();
  await board.sees("#headline", "2a7-2a6");
});

scenario("undo deletes nothing unseen, and can itself be undone", async (board, { page }) => {
  await board.load(pgnOf(ELEVEN));
  for (const screen of ["Analyse", "Play"]) {
    await board.go(screen);
    await page.locator("#moves .move").nth(2).click();
    await board.press("Undo");
    await board.sees("#moves [aria-current]", "2a7-2a6");
    assert.deepEqual(await board.moves(), ELEVEN);
  }
  await board.keys("End", "u");
  assert.deepEqual(await board.moves(), ELEVEN.slice(0, 10));
  await board.press("Restore");
  assert.deepEqual(await board.moves(), ELEVEN);
});

scenario("the names are those of whoever made the moves", async (board) => {
  await board.choose("Per move", "100");
  await board.newGame("As Scarlet");
  await board.sees("#moves .move");
  assert.match(await board.pgn(), /\[White "Dragonfish [\d.]+, level 1"\]/);
  const [first] = await board.moves();
  await board.choose("Gold player", "Person");
  await board.press("Undo");
  await board.play(first.slice(1, 4) + first.slice(5, 8));
  assert.match(await board.pgn(), /\[White "\?"\]/);
  await board.choose("Scarlet player", "random");
  await board.sees("#moves .move >> nth=1");
  assert.match(await board.pgn(), /\[White "Player"\] \[Black "random"\]/);
});

scenario(
  "the graph has no curve where nothing was measured, and one for each kind of score",
  async (board, { page }) => {
    await board.newGame("Two people");
    await board.play("3g13d4", "3g83a2", "3d43g7");
    await board.go("Analyse", "Review");
    await board.sees("#graph .zero");
    assert.equal(await board.count("#graph .curve"), 0);

    await board.load(
      pgnOf(
        ELEVEN.map((move, ply) => `${move} {${ply % 2 ? "-" : "+"}0.50/3 0.1s}`),
        PLAYERS,
      ),
    );
    await board.sees("#graph .player");
    const curves = (kind) =>
      page.locator(`#graph .curve.${kind}`).evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
    const players = await curves("player");
    assert.equal(players.length, 2);
    await board.keys("ArrowRight");
    await board.play("2l72l6");
    await board.press("Review");
    await board.sees("#review", "Stop");
    await board.sees("#review", "Review");
    await board.keys("Home");
    await page.locator("#review").click();
    await board.sees("#review", /Stop [1-5]\d/);
    await page.locator("#review").click();
    await board.sees("#review", "Review");
    assert.deepEqual(await curves("player"), players);
    // The start of the game was scored with the variation, and its end just now. Nothing joins them.
    assert.equal((await curves("review"))[0].match(/M/g).length, 2);
    await board.sees(".legend", "ReviewAdaBert");
  },
);

scenario("the list marks the game that the board shows", async (board, { page }) => {
  await board.load(
    pgnOf(ELEVEN, PLAYERS) + pgnOf(["W2a2-2a8"], { White: "Faulty" }) + pgnOf(ELEVEN, { White: "Third" }),
  );
  await page.locator("#games .game").nth(1).click();
  await board.sees(".notice", "Cannot open game 2");
  await board.sees("#games [aria-current]", "Ada");
  await board.keys("]");
  await board.sees(".notice", "Cannot open game 2");
  await board.keys("]");
  await board.sees("#games [aria-current]", "Third");
  await board.load("4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
  await board.go("Games");
  assert.equal(await board.count("#games [aria-current]"), 0);
});

scenario("two tabs on one game overwrite nothing of each other's", async (board, { host }) => {
  await board.newGame("Two people");
  await board.play("2a22a3");
  const other = await board.tab(host.address);
  await other.play("2a72a6");
  await board.page.bringToFront();
  await board.play("2l72l6");
  await Promise.all([board.reload(), other.reload()]);
  assert.deepEqual([(await board.moves())[1], (await other.moves())[1]], ["W2l7-2l6", "W2a7-2a6"]);
});

scenario("what version 0.1.0 stored is carried over, once", async (board, { page }) => {
  const stored = readFileSync(new URL("stored-0.1.0.json", import.meta.url), "utf8");
  await page.evaluate(async (text) => {
    const { storage, file } = JSON.parse(text);
    for (const [key, state] of Object.entries(storage)) localStorage.setItem(key, JSON.stringify(state));
    await (await caches.open("dragonfish-1")).put(storage["dragonfish/1/dragonchess"].library.key, new Response(file));
  }, stored);
  await page.goto("about:blank");
  await page.goBack();
  await board.settles("[data-square='2l3'] .drawing");
  await board.reload();
  assert.match(
    await board.pgn(),
    /\[White "Ada"\].* 1\. R3g1-3d4 \{\+0\.50\/4 0\.1s\} \(1\. W2l2-2l3\) 1\.\.\. R3g8x3a2 \{careless\} 2\. R3d4x3g7# 1-0$/,
  );
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  await board.go("Analyse", "Weights");
  assert.equal(await page.getByRole("slider", { name: "WeightSylph" }).inputValue(), "250");
  await board.go("Games");
  await board.sees("#game-count", "2 of 2 games");
  assert.equal(await board.count("#kept .game"), 2);
  await page.locator("#kept .game", { hasText: "Chaos" }).click();
  await board.settles("[data-square='e4'] .drawing");
});

scenario("a game with 1,000 variations is saved, reopened and edited whole", async (board) => {
  await board.load(bushyGame());
  assert.equal(await board.count(".branch"), 1000);
  const saved = await board.pgn();
  assert.equal(saved.match(/\(/g).length, 1000);
  await board.load(saved);
  await board.reload();
  assert.equal(await board.pgn(), saved);
  await board.play("2a22a3");
  assert.equal(await board.count(".branch"), 1001);
});
