// What comes from outside: files, pasted text and links, and the open file of many games.

import { filterGames } from "../model/filter.js";
import { gameOf, lineTo, newGame, scoreOf, threadOf, turnAt } from "../model/game.js";
import { isLink, readLink, writeLink } from "../model/link.js";
import { GONE, hasStatus } from "../refusal.js";

/** The host's limit, checked here to spare the upload. */
const FILE_LIMIT = 2 ** 30;

/** @typedef {{key: string, blob: Blob, index: FileIndex}} OpenFile */

export class Library {
  #app;
  #latestChoice = 0;
  /** @type {{index: number, game: Game} | undefined} The latest step, and the game that it began from. */
  #attempted;
  /** @type {OpenFile | undefined} */
  file;
  /** @type {number[]} The games that pass the filter. */
  matches = [];
  filter = "";

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** The place in the open file of the game on the board. */
  get chosen() {
    const { source } = this.#app.study.game;
    return source && source.file === this.file?.key ? source.index : undefined;
  }

  /** Opens the file that was open before the reload. */
  async reopen() {
    const key = this.#app.settings.file;
    const blob = key && (await this.#app.archive.unshelve(key));
    const index = blob && (await this.#read(blob));
    if (index && index.type === "games" && !this.file) this.#list({ key, blob, index });
  }

  /** @param {string} text */
  loadText(text) {
    return isLink(text) ? this.follow(text) : this.load(new Blob([text]));
  }

  /** Opens games, a position or an agent. Whatever is refused changes nothing. @param {Blob} blob */
  load(blob) {
    const app = this.#app;
    return app.notices.attempt(`open ${blob instanceof File ? blob.name : "the text"}`, async () => {
      const opened = await this.#read(blob);
      if (opened.type === "agent") {
        app.cast.adopt(opened.values);
        return app.show("analyse", { tab: "weights" });
      }
      if (opened.type === "position") return this.#present(newGame(opened.variant, opened.origin, { kept: true }));
      const file = { key: `${Date.now()}`, blob, index: opened };
      if (opened.rows.length === 1 && !opened.fault) return this.#present(gameOf(await this.#fetch(file, 0)));
      this.#list(file);
      app.show("games", { file: file.key });
      if (opened.fault)
        app.notices.show("file", `The file has a fault in ${opened.fault}. The other games can be opened.`);
      await this.choose(0);
      await app.archive.shelve(file.key, blob).catch((error) => app.warnOfStorage(error.message));
    });
  }

  /** Shows a game of the file, with whatever has been done to it since. @param {number} index */
  choose(index) {
    const [{ archive, notices, study }, { file }, choice] = [this.#app, this, ++this.#latestChoice];
    return notices.attempt(`open game ${index + 1}`, async () => {
      if (!file) return;
      const [id, source] = [`${file.key}/${index}`, { file: file.key, index }];
      const game = (await archive.load(id)) ?? gameOf(await this.#fetch(file, index), { id, source, kept: false });
      if (choice === this.#latestChoice) study.open(game);
    });
  }

  /** Shows a later or earlier game among those that pass the filter, even past one that is refused. @param {number} offset */
  step(offset) {
    const place = this.#attempted?.game === this.#app.study.game ? this.#attempted.index : (this.chosen ?? -1);
    const index =
      offset > 0 ? this.matches.find((other) => other > place) : this.matches.findLast((other) => other < place);
    if (index === undefined) return;
    this.#attempted = { index, game: this.#app.study.game };
    this.choose(index);
  }

  /** @param {string} text */
  setFilter(text) {
    this.filter = text;
    this.matches = filterGames(this.file?.index.rows ?? [], text);
    this.#app.redraw();
  }

  /** A link to the whole tree, at the position shown. */
  async studyLink() {
    const { study } = this.#app;
    const shown = study.node;
    const node = [...study.game.tree.walk()].findIndex(([other]) => other === shown);
    return writeLink({ pgn: new Blob([await study.pgn()]), node });
  }

  /** A link with the moves played so far and none of the notes, from which the other player goes on. */
  async playLink() {
    const { study } = this.#app;
    const [{ tree, head }, thread] = [study.game, threadOf(study.game)];
    const rows = tree.along(head).map(({ code, text }, index) => ({ code, text, parent: Math.max(0, index - 1) }));
    const score = scoreOf(study.game);
    if (!tree.at(head).final) score.tags = score.tags.filter(([name]) => !["Result", "Termination"].includes(name));
    return writeLink({ pgn: new Blob([await study.pgn({ ...score, rows })]), node: 0, thread });
  }

  /** @param {string} address */
  follow(address) {
    const app = this.#app;
    return app.notices.attempt("open the link", async () => {
      const { pgn, node, thread } = await readLink(address);
      const index = await this.#read(pgn);
      if (index.type !== "games") throw new Error("it holds no game");
      const sent = gameOf(await this.#fetch({ key: "", blob: pgn, index }, 0), { thread, live: Boolean(thread) });
      if (!thread) return this.#present(sent, [...sent.tree.walk()][node]?.[1]);
      sent.side = turnAt(sent, sent.head.length);
      const game = await this.#continued(sent);
      app.study.open(game, game.head);
      app.show("play", { flipped: game.side === 1 });
    });
  }

  /** The kept game with the reply added, if the link goes on from it. Otherwise the link is a game of its own. @param {Game} sent */
  async #continued(sent) {
    const { archive } = this.#app;
    const known = archive.summaries().find(({ thread }) => thread === sent.thread);
    const kept = known && (await archive.load(known.id));
    if (!kept || kept.variant !== sent.variant || kept.origin.fen !== sent.origin.fen) return sent;
    const { moves } = lineTo(sent, sent.head);
    if (!lineTo(kept, kept.head).moves.every((code, ply) => code === moves[ply])) return sent;
    kept.head = kept.tree.merge(sent.tree.rows())[sent.head.length];
    kept.tree.promote(kept.head, { wholly: true });
    const { final } = sent.tree.at(sent.head);
    kept.tree.at(kept.head).final = final;
    // A player may resign in their own turn, so the last link does not tell whom it is for.
    const side = final ? (kept.side ?? sent.side) : sent.side;
    const { id, tree, head, cuts, reviewer } = kept;
    return { ...sent, id, tree, head, cuts, reviewer, side };
  }

  /** @param {Game} game */
  #present(game, path = "") {
    this.#latestChoice++;
    this.#app.study.open(game, path);
    this.#app.show("analyse");
  }

  /** @param {OpenFile} file */
  #list(file) {
    this.file = file;
    this.#app.notices.clear("file");
    this.setFilter("");
  }

  /** @param {Blob} blob @returns {Promise<Opened>} */
  #read(blob, variant = this.#app.study.game.variant) {
    if (blob.size > FILE_LIMIT) throw new Error("the limit is 1 GiB");
    return this.#app.host.ask(`open?${variant}`, blob);
  }

  /** @param {OpenFile} file @param {number} index @returns {Promise<Score>} */
  async #fetch(file, index) {
    const request = () => this.#app.host.ask("game", { file: file.index.id, index });
    return request().catch(async (error) => {
      if (!hasStatus(error, GONE)) throw error;
      const again = await this.#read((await this.#app.archive.unshelve(file.key)) ?? file.blob, file.index.variant);
      if (again.type === "games") file.index.id = again.id;
      return request();
    });
  }
}
