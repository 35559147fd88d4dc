// Playing a game, or watching one.

import { showShare } from "../dialogs/share.js";
import { button, make } from "../dom.js";
import { isContest } from "../model/game.js";
import { createGuide } from "../panels/guide.js";
import { createMoves } from "../panels/moves.js";
import { createPlayers } from "../panels/players.js";
import { createTable } from "./table.js";

/** @param {App} app @returns {Task} */
export function createPlay(app) {
  const { study, match } = app;
  const table = createTable(app, () => match.mayMove);

  function review() {
    app.show("analyse", { tab: "review" });
    app.review.start();
    // On a phone the graph and the progress are below the board.
    requestAnimationFrame(() => document.getElementById("tabs")?.scrollIntoView({ block: "nearest" }));
  }

  /** What the player is likely to want next. */
  function offer() {
    const { game, path } = study;
    const isToBeSent = game.thread && path && path === game.head && (match.isOver || match.turn !== game.side);
    const send = isToBeSent ? [button("Send link", () => showShare(app), "small primary")] : [];
    if (table.outcome() && path) return [...send, button("Review", review, "small primary")];
    if (isToBeSent) return send;
    if (path !== game.head && !match.mayMove) return [button("Back to the game", () => study.goTo(game.head), "small")];
    return app.settings.paused && !match.isOver
      ? [button("Resume", () => app.update({ paused: false }), "small primary")]
      : [];
  }

  function detail() {
    if (study.path || !match.mayMove) return [];
    const invitation = ["New to the game? ", make("a", { href: "#learn" }, "Learn the pieces"), "."];
    const isNew = app.settings.solved.length === 0 && study.game.variant === app.setup.variants[0].name;
    return ["Choose a piece to see its moves. ", ...(isNew ? invitation : [])];
  }

  /** @type {Command} */
  const undo = { label: "Undo", icon: "undo", keys: ["u"], run: () => match.undo(), enabled: () => study.path !== "" };
  return {
    ...table,
    panels: [createPlayers(app), createMoves(app, false), createGuide(app, table.variant)],
    commands: [undo, table.hint, ...table.commands],
    enter() {
      match.catchUp();
      if (isContest(study.game)) study.goTo(study.game.head);
    },
    headline: () => [...table.headline(), ...offer()],
    detail,
    score: () => study.node.opinion,
    move: (step) => match.play(step),
  };
}
