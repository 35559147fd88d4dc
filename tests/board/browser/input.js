// Every way of moving: mouse, touch, keyboard and typing.

import assert from "node:assert/strict";

import { PHONE } from "./board.js";
import { ELEVEN, pgnOf } from "./samples.js";
import { scenario } from "./scenario.js";

const PROMOTION = "k7/8/8/8/8/8/3p4/K7 b";

scenario("two people play to mate by mouse, with a freeze and a capture from afar", async (board, { page }) => {
  await board.newGame("Two people");
  await page.mouse.move(...(await board.centre("2e4")));
  assert.deepEqual(await board.marked("column"), ["1e4", "2e4", "3e4"]);
  await board.click("3c1");
  assert.deepEqual(await board.marked("target"), ["3a4", "3e4", "3f3"]);
  await board.sees(".rules", "Leaps three squares");
  await board.click("3c1");
  assert.deepEqual(await board.marked("selected"), []);

  await board.play("1c11c2", "2c72c6", "1c21c3", "2c62c5", "1c31c4", "2c52c4", "3g13d4");
  assert.deepEqual(await board.marked("frozen"), ["2c4"]);
  await board.click("2c4");
  await board.sees("#detail", "Warrior on 2c4 is frozen");
  await board.drag("3g8", "3a2");
  await board.settles("[data-square='3a2'].last");
  await board.click("3d4");
  assert.deepEqual(await board.marked("afar"), ["2c4"]);
  await board.click("2c4");
  await board.sees("#speech", "Gold Dragon on 3d4 captures the Warrior on 2c4 from afar");
  assert.deepEqual([await board.pieceOn("3d4"), await board.pieceOn("2c4")], ["0R", undefined]);

  await board.play("2l72l6", "3d43g7");
  await board.sees("#headline", "Gold wins by checkmate");
  assert.deepEqual([await board.marked("checked"), await board.marked("last")], [["2g8"], ["3d4", "3g7"]]);
  assert.match(await board.pgn(), /\[Result "1-0"\].*5\. R3d4x2c4 W2l7-2l6 6\. R3d4x3g7# 1-0/);
});

scenario("a tap on the last rank asks for the piece, and waits", PHONE, async (board, { page }) => {
  await board.load(PROMOTION);
  await board.tap("d2", "d1");
  await page.waitForTimeout(400);
  assert.deepEqual(await board.moves(), []);
  await board.button("Rook").tap();
  await board.settles("[data-square='d1'] [data-piece='1R']");
});

scenario("a swipe scrolls and keeps the chosen piece, and a finger can drag", PHONE, async (board, { page, until }) => {
  await board.newGame("Two people");
  await board.tap("2h1");
  for (const square of ["2g3", "2b5"]) {
    const [x, y] = await board.centre(square);
    await board.swipe([x, y], [x, y - 120]);
    await until(() => page.evaluate(() => scrollY > 0));
    assert.deepEqual([await board.marked("selected"), await board.moves()], [["2h1"], []]);
    await until(async () => {
      await page.evaluate(() => scrollTo(0, 0));
      await page.waitForTimeout(150);
      return page.evaluate(() => scrollY === 0);
    });
  }
  await board.swipe(await board.centre("2f1"), await board.centre("1f1"));
  await board.settles("[data-square='1f1'] [data-piece='0M']");
  await board.tap("2a7");
  const [x, y] = await board.centre("2a6");
  await page.touchscreen.tap(x + 16, y);
  await board.settles("[data-square='2a6'] [data-piece='1W']");
});

scenario(
  "the keyboard reaches the squares, a move can be typed, and a screen reader gets it all",
  async (board, { page }) => {
    await board.newGame("Two people");
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
    await board.button("Help").focus();
    await board.keys("Tab");
    assert.equal(await focused(), "2g1, Gold King");
    await board.keys("ArrowLeft", "Enter", "PageUp");
    assert.equal(await focused(), "3f1, can move here");
    await board.keys("f", "Space");
    await board.sees("#speech", "Gold Mage from 2f1 to 3f1");
    await board.settles();
    await board.keys("n", "Enter", "n", "Enter");
    await board.sees("#speech", "Scarlet");
    await board.sees("#census", /Gold: Dragon on 3g1;.*Mage on 3f1/);

    await board.keys("Escape", "m");
    await page.keyboard.type("2a2 2a5\n");
    await board.sees("#detail", "the Warrior on 2a2 cannot go to 2a5");
    await page.fill("#typed", "w2A2 - 2a3");
    assert.deepEqual(await board.marked("target"), ["2a3"]);
    await board.keys("Enter");
    await board.settles("[data-square='2a3'] .drawing");
    await board.square("2b7").dispatchEvent("click");
    assert.equal(await board.square("2b7").getAttribute("aria-label"), "2b7, Scarlet Warrior, chosen");
  },
);

scenario("a key does what the help says in a menu, and nothing behind a question", async (board, { page }) => {
  await board.load(pgnOf(ELEVEN));
  const lines = page.getByRole("combobox", { name: "Lines" });
  await lines.focus();
  await board.keys("ArrowRight");
  await board.sees("#moves [aria-current]", "2a2-2a3");
  assert.equal(await lines.inputValue(), "3");

  await board.load(PROMOTION.replace(" b", " w"));
  await board.play("a1b2", "d2d1");
  await board.sees("#promotion");
  await board.keys("u", "Escape");
  assert.deepEqual(await board.moves(), ["Kb2"]);
});

scenario("the editor places, moves and removes pieces, and says what is wrong", async (board, { page }) => {
  await board.go("Editor");
  await board.press("Kings only");
  await board.press("Gold Warrior");
  await board.click("3c4");
  await board.sees("#headline", "The Warrior on 3c4 can never reach that level");
  assert.ok(await board.button("Play from here").isDisabled());
  await board.drag("3c4", "2c4");
  await board.press("Scarlet Dragon");
  await board.click("3a1");
  await board.click("3l8");
  await board.drag("3a1");
  await board.choose("To move", "Scarlet");
  await page.reload();
  await board.sees("#headline", "legal");
  await board.press("Play from here");
  await page.getByRole("radio", { name: "Two people" }).check();
  await page.locator("dialog").getByRole("button", { name: "Start" }).click();
  assert.equal(
    await board.shared("FEN"),
    "11r/12/12/12/12/12/12/12|6k5/12/12/12/2W9/12/12/6K5|12/12/12/12/12/12/12/12 b - - 0 1",
  );

  await board.go("Editor");
  await board.choose("Game", "chess");
  await board.drag("h1", "h4");
  await page.getByRole("checkbox", { name: "Black O-O-O" }).uncheck();
  await page.waitForFunction(() => document.getElementById("fen").value.includes(" w Qk - "));
});
