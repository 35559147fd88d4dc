// Engines that die, and hosts that go away.

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { program, scratch } from "./harness.js";
import { ELEVEN, pgnOf } from "./samples.js";
import { scenario } from "./scenario.js";

const MOCK = { flags: [program("mock-engine")] };
const mockInput = () => readFileSync(join(scratch, "input"), "utf8");

scenario("a game and a review go on when the server is back", { flags: [] }, async (board, { host, context }) => {
  await board.choose("Per move", "100");
  await host.stop();
  await board.click("2g2");
  await board.click("2g3");
  await board.sees(".notice", "does not answer");
  await board.press("Dismiss");
  let again = await host.restart();
  context.after(() => again.stop());
  await board.sees("#moves .move >> nth=1");
  await board.settles(".movable");

  await board.load(pgnOf(ELEVEN));
  await board.press("Review");
  await board.sees("#review", /Stop [1-5]\d/);
  await again.stop();
  await board.sees(".notice", "does not answer");
  again = await host.restart();
  await board.sees("#review", "Review");
  await board.lacks(".notice:not(.news)");
  assert.equal((await board.page.getAttribute("#graph .curve", "d")).match(/L/g).length, ELEVEN.length);
});

scenario(
  "an engine that dies is restarted, and closing the page stops its search",
  MOCK,
  async (board, { page, until }) => {
    writeFileSync(join(scratch, "die"), "");
    await board.go("Analyse");
    await board.choose("Time for a position", "3600000");
    await page.getByRole("switch", { name: "Analysis" }).check();
    await board.sees(".notice", /Mock failed: it ended .*3.* It has been restarted/);
    await board.sees("#score", "+0.42");

    writeFileSync(join(scratch, "keep-dying"), "");
    await board.play("2a22a3");
    await board.sees(".notice", "Try again");
    rmSync(join(scratch, "keep-dying"));
    await board.press("Try again");
    await board.sees("#score", "−0.42");

    const isStopped = () => mockInput().endsWith("stop\n");
    assert.ok(!isStopped());
    await page.close();
    await until(isStopped);
  },
);

scenario("the weights and the terms are those that the engine has", MOCK, async (board, { page, until }) => {
  await board.go("Analyse", "Weights");
  await board.sees(".weight:has-text('Luck') small", "+0.12");
  await board.sees(".weight:has-text('Network') small", "+0.30");
  await page.getByRole("switch", { name: "Use NNUE" }).uncheck();
  await board.sees("#total", "+0.12");
  assert.equal(
    await board.download(board.button("Save agent")),
    "setoption name Use NNUE value false\nsetoption name WeightLuck value 100\n",
  );
  await board.press("Hint");
  await until(() => /Threads value 1\nsetoption name Use NNUE value false\n.*\ngo /s.test(mockInput()));
});

scenario("the command line chooses the first variant", { flags: ["--variant", "lich"] }, (board) =>
  board.sees("#title", "Lich"),
);
