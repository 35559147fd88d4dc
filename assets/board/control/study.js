// The game on the board and the place in it. Every change goes through here, and is stored at once.

import { isContest, lineTo, scoreOf } from "../model/game.js";
import { describe } from "../refusal.js";

/** How many deleted branches a game remembers. */
const KEPT_CUTS = 100;

export class Study {
  #app;
  game;
  /** @type {Path} */
  path;
  /** Counts the changes to the game. */
  revision = 0;

  /** @param {App} app @param {Game} game @param {Path} path */
  constructor(app, game, path) {
    this.#app = app;
    this.game = game;
    this.path = game.tree.reach(path);
  }

  get node() {
    return this.game.tree.at(this.path);
  }

  line(path = this.path) {
    return lineTo(this.game, path);
  }

  /** @param {Path} path */
  goTo(path) {
    this.path = this.game.tree.reach(path);
    this.#app.update({ game: this.game.id, path: this.path });
  }

  /** Goes to the variation above or below the one that the position is in. @param {number} offset */
  switchVariation(offset) {
    const nodes = this.game.tree.along(this.path);
    const fork = nodes.findLastIndex(({ children }, depth) => depth < this.path.length && children.length > 1);
    const siblings = nodes[fork]?.children ?? [];
    const other = siblings.at((siblings.indexOf(nodes[fork + 1]) + offset) % siblings.length);
    if (other) this.goTo(this.path.slice(0, fork) + other.id);
  }

  /** Puts another game on the board. The previous one stays in the archive, unless nothing was done with it. @param {Game} game */
  open(game, path = "") {
    const { archive, notices } = this.#app;
    if (!this.game.kept && this.game.id !== game.id) archive.discard(this.game).catch(() => {});
    this.game = game;
    this.path = path;
    this.#store();
    notices.clear("request");
    this.#app.update({ paused: false });
  }

  /** @param {(game: Game) => unknown} change */
  edit(change) {
    change(this.game);
    this.game.kept = true;
    this.game.head = this.game.tree.reach(this.game.head);
    this.#store();
  }

  /** Adds moves to the tree, within an `edit`, and gives the path after them. @param {Path} from @param {Move[]} moves */
  grow(from, moves, endsHere = this.game.tree.at(from).final) {
    const { tree } = this.game;
    let path = from;
    const node = tree.at(from);
    // What follows the end of the game is a variation, which in PGN has to repeat the last move.
    if (endsHere && from && node.children.length === 0 && moves.length > 0) {
      const twin = tree.at(from.slice(0, -1)).children.find((other) => other !== node && other.code === node.code);
      path = twin ? from.slice(0, -1) + twin.id : tree.add(from.slice(0, -1), node);
    }
    return moves.reduce((before, move) => tree.play(before, move), path);
  }

  /** Plays moves from the position shown, as a variation if they depart from the game. @param {Move[]} moves */
  explore(moves) {
    const known = moves.length === 1 && this.node.children.find(({ code }) => code === moves[0].code);
    const endsHere = this.node.final || (isContest(this.game) && this.path === this.game.head);
    if (known) this.goTo(this.path + known.id);
    else this.edit(() => (this.path = this.grow(this.path, moves, endsHere)));
  }

  /** Deletes a move and all that follows it, in a way that `restore` undoes. */
  cut(path = this.path) {
    this.edit((game) => (game.cuts = [...game.cuts.slice(1 - KEPT_CUTS), game.tree.cut(path)]));
  }

  restore() {
    const cut = this.game.cuts.pop();
    if (cut) this.edit(({ tree }) => (this.path = tree.graft(cut)));
  }

  /** @returns {Promise<string>} */
  pgn(score = scoreOf(this.game)) {
    return this.#app.host.ask("export", score);
  }

  #store() {
    const { archive, notices } = this.#app;
    archive.save(this.game).then(
      () => notices.clear("storage"),
      (error) => this.#app.warnOfStorage(describe(error)),
    );
    this.revision++;
    this.goTo(this.path);
  }
}
