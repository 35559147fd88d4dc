// axe-core finds no serious fault on any screen or in any dialog.

import assert from "node:assert/strict";

import axe from "axe-core";

import { LAPTOP, PHONE } from "./board.js";
import { scenario } from "./scenario.js";

const GAME = "1. R3g1-3d4?! {[%eval 0.2] bold} (1. W2a2-2a3!? W2a7-2a6?) R3g8x3a2?? {[%eval #1]} 2. R3d4x3g7#! 1-0\n\n";

for (const options of [
  { ...LAPTOP, colorScheme: "light", on: "server" },
  { ...PHONE, colorScheme: "dark", on: "site" },
]) {
  scenario(`axe-core finds no serious fault in the ${options.colorScheme} theme`, options, async (board, { page }) => {
    await page.evaluate(axe.source);
    const faults = [];
    async function check(where) {
      // The squares are alike, and checking all 288 each time is slow.
      const exclude = where === "Play" ? [] : [".level"];
      const { violations } = await page.evaluate(
        (exclude) => window.axe.run({ exclude }, { resultTypes: ["violations"] }),
        exclude,
      );
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      faults.push(
        ...serious.map(
          ({ id, nodes }) =>
            `${where}: ${id} at ${nodes.map(({ target }) => target).slice(0, 3)}: ${nodes[0].failureSummary}`,
        ),
      );
    }

    await board.newGame("As Gold", { Clock: "3+2" });
    await check("Play");
    await board.load(GAME.repeat(2));
    await check("Games");
    await board.go("Analyse");
    await board.choose("Time for a position", "200");
    await board.keys("a", "ArrowRight");
    await board.sees(".variation");
    for (const tab of ["Review", "Weights", "Details"]) {
      await board.go("Analyse", tab);
      await check(tab);
    }
    for (const dialog of ["New game", "Share", "Help", "Comment and marks"]) {
      await board.press(dialog);
      await check(dialog);
      await board.keys("Escape");
    }
    await board.press("Try again");
    await check("Try again");
    for (const screen of ["Learn", "Editor"]) {
      await board.go(screen);
      await check(screen);
    }
    assert.deepEqual(faults, []);
  });
}
