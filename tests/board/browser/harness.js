// Starts the real binaries and a headless Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const inTests = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const BINARIES = process.env.DRAGONFISH_BINARIES ?? join(process.env.CARGO_TARGET_DIR ?? inTests("../../target"), "debug");
export const MOCK_ENGINE = join(BINARIES, "mock-engine");
const MOCK_SCRIPT = readFileSync(inTests("mock.txt"), "utf8");

export const scratch = mkdtempSync(join(tmpdir(), "dragonfish-board-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function launchBrowser() {
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
  const offline = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--no-first-run", ...offline] });
}

export async function startServer(...flags) {
  const options = { env: { ...process.env, MOCK: scratch, MOCK_SCRIPT }, stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(join(BINARIES, "dragonfish-board"), ["--port", "0", "--no-open", ...flags], options);
  const stop = () => child.kill();
  process.on("exit", stop);
  const [address] = await once(createInterface(child.stdout), "line");
  return { address, stop };
}

/** The PGN of a short match by the runner. */
export function playMatch(rounds, ...flags) {
  const file = join(mkdtempSync(join(scratch, "match-")), "match.pgn");
  const players = ["-engine", "name=Ada", "-engine", "name=Bert"];
  const schedule = ["-rounds", `${rounds}`, "-games", "2", "-srand", "1", "-pgnout", file];
  execFileSync(join(BINARIES, "dragonfish-match"), [...players, ...schedule, ...flags], { stdio: "ignore" });
  return readFileSync(file, "utf8");
}

/** The board as a user handles it. */
export class Board {
  errors = [];

  static async open(browser, server, options = {}) {
    const board = new Board();
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
    board.page = await context.newPage();
    board.page.on("pageerror", (error) => board.errors.push(error));
    await board.page.goto(server.address);
    await board.sees("#status", "to move");
    return board;
  }

  async centre(square) {
    const { x, y, width, height } = await this.page.locator(`[data-square="${square}"]`).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(square) {
    await this.page.mouse.click(...(await this.centre(square)));
  }

  /** Clicks the two squares of each move, and waits for it to show. */
  async play(...moves) {
    for (const move of moves) {
      await this.click(move.slice(0, 3));
      await this.click(move.slice(3));
      await this.settles(`[data-square="${move.slice(0, 3)}"].last`);
    }
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.centre(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.centre(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  load(text, input = "#game-file") {
    return this.page.setInputFiles(input, { name: "file", mimeType: "text/plain", buffer: Buffer.from(text) });
  }

  async save(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFileSync(await download.path(), "utf8");
  }

  /** Waits for an element, with this text in it if any is given. */
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  /** Waits for an element of the board, and for the server's view of the position. */
  settles(selector) {
    return this.sees(`#levels[aria-busy="false"] ${selector}`);
  }

  /** The squares that bear a mark. */
  async marked(mark) {
    const names = (squares) => squares.map((square) => square.dataset.square);
    return (await this.page.locator(`.square.${mark}`).evaluateAll(names)).sort();
  }

  /** The side and letter of the piece on a square, such as "0K". */
  pieceOn(square) {
    return this.page.locator(`[data-square="${square}"]`).evaluate((element) => element.firstChild?.dataset.piece);
  }

  moves() {
    return this.page.locator(".move").evaluateAll((moves) => moves.map((move) => move.ariaLabel));
  }
}
