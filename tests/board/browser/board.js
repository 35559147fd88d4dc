// The page as a user handles it.

import { readFileSync } from "node:fs";

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const PHONE_ON_SIDE = { ...PHONE, viewport: { width: 844, height: 390 } };
export const LAPTOP = { viewport: { width: 1366, height: 657 } };

export class Board {
  errors = [];

  static async open(browser, address, options = {}) {
    const context = await browser.newContext({
      ...LAPTOP,
      serviceWorkers: "block",
      reducedMotion: "reduce",
      ...options,
    });
    return new Board().#attach(await context.newPage(), address);
  }

  /** Another tab of the same browser. */
  async tab(address) {
    return new Board().#attach(await this.page.context().newPage(), address);
  }

  async #attach(page, address) {
    this.page = page;
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
    page.on("pageerror", (error) => this.errors.push(error));
    await page.goto(address);
    await this.settles();
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.settles();
  }

  square(name) {
    return this.page.locator(`[data-square="${name}"]`);
  }

  async centre(square) {
    const { x, y, width, height } = await this.square(square).boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async click(square) {
    await this.page.mouse.click(...(await this.centre(square)));
  }

  async tap(...squares) {
    for (const square of squares) await this.page.touchscreen.tap(...(await this.centre(square)));
  }

  /** Clicks the two squares of each move, once its piece can move. */
  async play(...moves) {
    for (const move of moves) {
      const [from, to] = [move.slice(0, move.length / 2), move.slice(move.length / 2)];
      await this.settles(`[data-square="${from}"].movable`);
      await this.click(from);
      await this.click(to);
    }
    await this.settles();
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.centre(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(to ? await this.centre(to) : [2, 2]), { steps: 3 });
    await this.page.mouse.up();
  }

  /** Draws a finger across the screen. */
  async swipe([x, y], [toX, toY]) {
    const session = await this.page.context().newCDPSession(this.page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x, y });
    for (let step = 1; step <= 6; step++)
      await touch("touchMove", { x: x + ((toX - x) * step) / 6, y: y + ((toY - y) * step) / 6 });
    await touch("touchEnd");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  press(name) {
    // Finding a button by its role is slow among thousands of moves.
    return (name === "Share" ? this.page.locator("header [aria-label=Share]") : this.button(name)).click();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  choose(label, value) {
    return this.page.getByRole("combobox", { name: label, exact: true }).selectOption(value);
  }

  /** Goes to a screen, and to one of its tabs. */
  async go(screen, tab) {
    await this.page.getByRole("link", { name: screen, exact: true }).click();
    await this.sees("nav [aria-current]", screen);
    if (tab) await this.page.getByRole("tab", { name: tab }).click();
  }

  async newGame(mode, choices = {}) {
    await this.press("New game");
    const dialog = this.page.locator("dialog");
    for (const [label, value] of Object.entries(choices)) {
      const control = dialog.locator(`[aria-label="${label}"]`);
      await (typeof value === "number" ? control.fill(`${value}`) : control.selectOption(value));
    }
    await dialog.getByRole("radio", { name: mode }).check();
    await dialog.getByRole("button", { name: "Start" }).click();
    await this.settles();
  }

  /** Drops a file on the page. */
  drop(content, name = "file") {
    return this.page.evaluate(
      ([base64, name]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [Buffer.from(content).toString("base64"), name],
    );
  }

  /** Drops a file, and waits until its game has replaced the one on the board. */
  async load(content) {
    const game = () => JSON.parse(sessionStorage.getItem("dragonfish/2")).game;
    const before = await this.page.evaluate(game);
    await this.drop(content);
    while ((await this.page.evaluate(game)) === before) await this.page.waitForTimeout(10);
    await this.settles();
  }

  paste(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFileSync(await download.path(), "utf8");
  }

  /** The saved game, in one line. */
  async pgn() {
    await this.press("Share");
    const text = await this.download(this.page.locator("dialog").getByRole("button", { name: "Save PGN" }));
    await this.keys("Escape");
    return text.trim().replace(/\s+/g, " ");
  }

  /** A field of the dialog for sharing. */
  async shared(label) {
    await this.press("Share");
    const field = this.page.locator("dialog").getByRole("textbox", { name: label });
    await this.page.waitForFunction((input) => input.value, await field.elementHandle());
    const value = await field.inputValue();
    await this.keys("Escape");
    return value;
  }

  /** Waits for an element, with this text in it if any is given. */
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor({ state: "attached" });
  }

  lacks(selector) {
    return this.page.locator(selector).first().waitFor({ state: "detached" });
  }

  /** Waits for the rules' view of the position, and for an element of the board. */
  settles(selector = "") {
    return this.sees(`#stage[aria-busy="false"] ${selector}`);
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  /** The squares that bear a mark. */
  async marked(mark) {
    const names = (squares) => squares.map((square) => square.dataset.square);
    return (await this.page.locator(`#stage .square.${mark}`).evaluateAll(names)).sort();
  }

  /** The side and letter of the piece on a square, such as "0K". */
  pieceOn(square) {
    return this.square(square).evaluate((element) => element.firstChild?.dataset.piece);
  }

  /** The moves of the main line. */
  moves() {
    return this.page.locator("#moves .pair .move").evaluateAll((moves) => moves.map((move) => move.value));
  }

  /** Those of the matching elements that are partly off the screen, or cut off by a panel. */
  hiddenAmong(selector) {
    return this.page.locator(selector).evaluateAll((elements) => {
      if (elements.length === 0) throw new Error("nothing matches");
      const isWhole = (element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
        for (let outer = element.parentElement; outer; outer = outer.parentElement) {
          if (getComputedStyle(outer).overflowY !== "visible") frames.push(outer.getBoundingClientRect());
        }
        return (
          right > left &&
          frames.every(
            (frame) =>
              left > frame.left - 1 && top > frame.top - 1 && right < frame.right + 1 && bottom < frame.bottom + 1,
          )
        );
      };
      return elements.filter((element) => !isWhole(element)).map((element) => element.ariaLabel ?? element.textContent);
    });
  }
}
