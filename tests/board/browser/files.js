// Files and text as people save and paste them.

import assert from "node:assert/strict";

import { playMatch } from "./harness.js";
import { MATE } from "./samples.js";
import { scenario } from "./scenario.js";

const LEVELS = ["12/12/12/12/12/12/12/12", "10k1/12/12/12/12/12/12/O3K7", "12/12/12/12/12/12/12/12"];
const FEN = `${LEVELS.join("|")} b - - 0 7`;

scenario("a FEN is found however it is pasted", async (board) => {
  for (const text of [
    `${LEVELS.join("\r\n")}\r\nb - - 0 7`,
    `"${FEN}"`,
    `Fen: ${FEN}`,
    `position fen ${FEN}`,
    `\ufeff${FEN}\r\n\r\n`,
  ]) {
    await board.load(MATE);
    await board.paste(text);
    await board.settles("[data-square='2k8'] [data-piece='1K']");
    assert.equal(await board.shared("FEN"), FEN);
  }
});

scenario("a runner's file is opened, stepped through, and still there after a reload", async (board, { page }) => {
  const pgn = playMatch(2, "-each", "depth=1", "-maxmoves", "12");
  const second = pgn.split("[Event ")[2].match(/[A-Z]\d[a-l]\d[-x]\d[a-l]\d[+#]?/g);
  await board.go("Games");
  await page.setInputFiles("#exchange input", {
    name: "match.pgn",
    mimeType: "text/plain",
    buffer: Buffer.from(`\ufeff${pgn}`, "utf16le"),
  });
  await board.sees("#plate-0", "Ada");
  await board.keys("]");
  await board.sees("#plate-0", "Bert");
  await board.go("Analyse");
  assert.deepEqual(await board.moves(), second);
  await board.sees("#moves .opinion", /\d\.\d\d/);
  await board.reload();
  await board.sees(".stepper", "Game 2 of 4");
  await board.keys("]");
  await board.sees(".stepper", "Game 3 of 4");
});

scenario("names and comments stay text, and bad input loses nothing", async (board, { page }) => {
  const markup = "<img src=x><b id=planted>";
  await board.load(`[White "${markup}"]\n[Site "${markup}"]\n1. 2g22g3 {${markup}} *\n`.repeat(2));
  for (const place of ["#plate-0", "#games"]) await board.sees(place, markup);
  await board.go("Analyse", "Details");
  for (const place of ["#tags", "#moves"]) await board.sees(place, markup);
  await board.drop('[Variant "<b/id=planted>"] 1. a3 *');
  await board.sees(".notice", "<b/id=planted>");
  await board.drop(FEN.replace("O", "W"));
  await board.sees(".notice", "FEN is refused");
  assert.deepEqual([await page.locator("#planted").count(), await board.moves()], [0, ["W2g2-2g3"]]);
});

scenario("a dropped agent moves the sliders, and what they show is saved", async (board, { page }) => {
  await board.load("1. R3g1x3a7 W2l7-2l6 *");
  await board.keys("End");
  await board.sees("#depth", "with the network");
  await board.drop(
    Buffer.from(
      "\ufeff# mine\r\nsetoption name WeightSylph value 500\r\nsetoption name WeightMaterial value 100\r\n",
      "utf16le",
    ),
    "mine.uci",
  );
  await board.sees(".weight:has-text('Material') small", "+5.00");
  await board.sees("#depth", "with the weights");
  await board.drop("setoption name WeightSylph value 1001\n");
  await board.sees(".notice", "WeightSylph takes a number from 0 to 1000");

  const typed = page.getByRole("spinbutton", { name: "WeightSylph" });
  await typed.fill("4000");
  const agent = await board.download(board.button("Save agent"));
  assert.equal(await typed.inputValue(), "1000");
  assert.match(agent, /^setoption name WeightSylph value 1000$/m);
  assert.match(agent, /^setoption name Use NNUE value false$/m);
  assert.equal(agent.match(/^setoption name Weight/gm).length, 25);
  await page.getByRole("switch", { name: "Use NNUE" }).check();
  await board.sees("#depth", "with the network");
  await page.locator(".notice").getByRole("button", { name: "Undo" }).click();
  await board.sees(".weight:has-text('Material') small", "+10.00");
});
