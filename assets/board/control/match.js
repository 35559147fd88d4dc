// The game that is being played: whose turn it is, the engines' moves, and the clocks.

import { ownSide, resultAt, setTag, turnAt } from "../model/game.js";
import { Seat } from "./seat.js";

/** An engine that answers at once is held back this long, so that its move can be followed. */
const PACE_MILLISECONDS = 400;
const TICK_MILLISECONDS = 100;

export class Match {
  #app;
  #seats;
  /** @type {{since: number, timer: number, game: Game, head: Path} | undefined} While a clock runs. */
  #running;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#seats = [new Seat(app, "first"), new Seat(app, "second")];
    addEventListener("pagehide", () => this.#stopClock());
  }

  get #game() {
    return this.#app.study.game;
  }

  /** The side whose move is awaited. */
  get turn() {
    return turnAt(this.#game, this.#game.head.length);
  }

  get isOver() {
    return resultAt(this.#game, this.#game.tree.at(this.#game.head)) !== undefined;
  }

  /** Whether moves count for the game. Once it is decided, or if it was opened to be studied, they are variations. */
  get isOpen() {
    const { live, tree } = this.#game;
    return live && resultAt(this.#game, tree.at(tree.end())) === undefined;
  }

  /** The time control, for as long as it applies. */
  get #control() {
    return this.isOpen ? this.#game.control : null;
  }

  get isThinking() {
    return this.#seats.some(({ busy }) => busy);
  }

  /** A game with a person in it rests while that person does something else. */
  get isOn() {
    const { screen, paused } = this.#app.settings;
    return (
      !paused && !this.isOver && (screen === "play" || (screen === "analyse" && this.#game.players.every(Boolean)))
    );
  }

  /** Whether a person may move in the position shown. */
  get mayMove() {
    const { game, path, node } = this.#app.study;
    return !game.players[turnAt(game, path.length)] && resultAt(game, node) === undefined;
  }

  /** The milliseconds that a side has left. @param {number} side */
  remaining(side) {
    const { tree, head, control } = this.#game;
    const nodes = tree.along(head);
    const stated = nodes.findLast(
      ({ clock }, plies) => clock !== undefined && turnAt(this.#game, plies) !== side,
    )?.clock;
    const spent = this.#spentOn(this.#game) + (this.#running ? Date.now() - this.#running.since : 0);
    return Math.max(0, (stated ?? control?.base ?? 0) - (side === this.turn ? spent : 0));
  }

  /** Starts and stops the engines and the clock as the game demands. */
  drive() {
    const game = this.#game;
    const ticks = this.isOn && this.#control !== null && game.head.length > 0;
    if (this.#running && (!ticks || this.#running.game !== game || this.#running.head !== game.head)) this.#stopClock();
    if (ticks)
      this.#running ??= {
        since: Date.now(),
        timer: setInterval(() => this.#tick(), TICK_MILLISECONDS),
        game,
        head: game.head,
      };
    game.players.forEach((player, side) =>
      player && this.isOn && side === this.turn ? this.#think(side, player) : this.#seats[side].want(null),
    );
  }

  /** A person's move in the position shown, from which the game then goes on. @param {Step} step */
  play(step) {
    this.#resumeAt(this.#app.study.path);
    this.#advance(step, { by: undefined, opinion: undefined });
    this.#app.update({ paused: false });
  }

  /** Lets others play on from the position shown. @param {number} side @param {Player | null} player */
  seat(side, player) {
    const { study } = this.#app;
    const changesHands = !player !== !study.game.players[side];
    if (changesHands) this.#resumeAt(study.path);
    study.edit((game) => (game.players = game.players.with(side, player)));
    if (changesHands) this.#app.update({ paused: false });
  }

  /** Goes on from the end of the game's line, which the analysis may have made longer unless it is a contest. */
  catchUp() {
    this.#resumeAt(this.#game.tree.end(this.#game.head));
  }

  /** Goes back to a person's previous turn. Only moves at the end of a line are taken off it. */
  undo() {
    const { game, path, node } = this.#app.study;
    if (game.live && node.final && !node.verdict) {
      this.#setSpent(game, 0);
      return this.#app.study.edit(() => (node.final = false));
    }
    const isEngine = (/** @type {number} */ plies) => Boolean(game.players[turnAt(game, plies)]);
    const plies =
      path.length > 1 && isEngine(path.length - 1) && !isEngine(path.length) ? path.length - 2 : path.length - 1;
    const removed = game.tree.along(path).slice(plies + 1);
    const isTip = removed.every(({ children }, index) => children.length === Number(index < removed.length - 1));
    if (isTip) this.#app.study.cut(path.slice(0, plies + 1));
    this.#resumeAt(path.slice(0, plies));
    this.#app.study.edit(() => (this.#app.study.path = game.head));
    this.#app.update({ paused: isEngine(plies) });
  }

  /** The person gives up: the one to move, if two share the board. */
  resign() {
    const loser = ownSide(this.#game) ?? this.turn;
    this.#finish(["0-1", "1-0"][loser], "resignation");
  }

  agreeDraw() {
    this.#finish("1/2-1/2", "agreement");
  }

  /** @param {number} side @param {Player} player */
  #think(side, player) {
    const { study, cast, settings } = this.#app;
    const [{ id, head }, control] = [this.#game, this.#control];
    const { engine, agent, options, name } = cast.role(player);
    const remaining = [0, 1].map((each) => Math.round(this.remaining(each)));
    const limit = control
      ? { clock: { remaining, increment: control.increment } }
      : { milliseconds: settings.moveTime };
    const earliest = Date.now() + Math.min(PACE_MILLISECONDS, control ? remaining[side] / 200 : settings.moveTime);
    /** @type {number | undefined} */
    let opinion;
    this.#seats[side].want(
      { game: id, engine: engine.name, agent: agent?.name, options, line: study.line(head), ...limit },
      (event, signal) => {
        // A person who plays an engine is not told what it thinks.
        if (event.type === "line" && event.rank === 1 && this.#game.players[1 - side]) opinion = event.score;
        if (event.type === "best")
          setTimeout(() => signal.aborted || this.#advance(event.step, { by: name, opinion }), earliest - Date.now());
      },
    );
  }

  /** @param {Step} step @param {Notes} notes */
  #advance(step, notes) {
    const { study, viewer } = this.#app;
    const [{ head, tree }, control, { isOpen }] = [this.#game, this.#control, this];
    if (control && this.remaining(this.turn) === 0) return this.#flagFall();
    const clock = control ? this.remaining(this.turn) + control.increment : undefined;
    const isFollowed = study.path === head;
    if (isFollowed && viewer.isCurrent) viewer.preview(step);
    this.#resumeAt(study.grow(head, [step]));
    study.edit((game) => {
      if (isFollowed) study.path = game.head;
      if (!isOpen) return;
      tree.promote(game.head, { wholly: true });
      Object.assign(tree.at(game.head), notes, { clock });
    });
  }

  /** @param {Path} head */
  #resumeAt(head) {
    if (head === this.#game.head) return;
    this.#stopClock();
    this.#game.head = head;
    this.#setSpent(this.#game, 0);
  }

  /** @param {Game} game */
  #spentOn({ id }) {
    return this.#app.settings.spent[id] ?? 0;
  }

  /** This is among the settings because they, unlike the archive, are written before a page closes. @param {Game} game @param {number} milliseconds */
  #setSpent({ id }, milliseconds) {
    const spent = { ...this.#app.settings.spent, [id]: milliseconds };
    if (milliseconds === 0) delete spent[id];
    this.#app.update({ spent });
  }

  #tick() {
    if (this.remaining(this.turn) === 0) this.#flagFall();
    this.#app.redraw();
  }

  #stopClock() {
    if (!this.#running) return;
    const { since, timer, game } = this.#running;
    clearInterval(timer);
    this.#running = undefined;
    this.#setSpent(game, this.#spentOn(game) + Date.now() - since);
  }

  async #flagFall() {
    const [game, { head }] = [this.#game, this.#game];
    if (this.#running) clearInterval(this.#running.timer);
    const line = this.#app.study.line(head);
    const result = await this.#app.patiently(() => this.#app.host.ask("flag", line));
    if (game === this.#game && head === game.head) this.#finish(result, "time forfeit");
  }

  /** @param {string} result @param {string} termination */
  #finish(result, termination) {
    const { study } = this.#app;
    study.edit((game) => {
      for (const [other] of game.tree.walk()) other.final = false;
      game.tree.promote(game.head, { wholly: true });
      const node = game.tree.at(game.head);
      // Moves that were taken back would run on past the end, so they become a variation of the last move.
      if (node.children.length > 0 && game.head) {
        const twin = game.tree.at(game.tree.add(game.head.slice(0, -1), node));
        [twin.children, node.children] = [node.children, []];
      }
      node.final = true;
      setTag(game, "Result", result);
      setTag(game, "Termination", termination);
      study.path = game.head;
    });
  }
}
