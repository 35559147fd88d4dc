// What the screens that show the game share: its position, its status line, hints and stepping through it.

import { Seat } from "../control/seat.js";
import { figurine, make } from "../dom.js";
import { numberAt, resultAt, tag, turnAt } from "../model/game.js";

const HINT_MILLISECONDS = 500;
/** @type {Record<string, string>} */
const CAUSES = { "time forfeit": " on time", resignation: " by resignation", agreement: " by agreement" };

/** @param {App} app @returns {Command} */
export function flipCommand(app) {
  return { label: "Flip", icon: "flip", keys: ["f"], run: () => app.update({ flipped: !app.settings.flipped }) };
}

/** @param {App} app @param {() => boolean} mayMove */
export function createTable(app, mayMove) {
  const { study, viewer } = app;
  const adviser = new Seat(app, "hint");
  /** @type {{view: View, step?: Step} | undefined} */
  let asked;
  const hint = () => (asked?.view === viewer.view ? asked : undefined);
  const [canGoBack, canGoOn] = [() => study.path !== "", () => study.node.children.length > 0];

  /** How the game has ended at the position shown, if it has. */
  function outcome() {
    const [{ game, node }, { verdict }] = [study, viewer.view];
    const result = resultAt(game, node);
    if (verdict && viewer.isCurrent && (!result || result === verdict.result)) return verdict.text;
    const winner = app.gameLayout.sides[["1-0", "0-1"].indexOf(result ?? "")];
    return (
      result &&
      (winner ? `${winner} wins` : result === "1/2-1/2" ? "Draw" : result) +
        (CAUSES[tag(game, "Termination") ?? ""] ?? "")
    );
  }

  return {
    outcome,
    /** @type {Command} */
    hint: {
      label: "Hint",
      icon: "hint",
      keys: ["h"],
      run: () => {
        asked = { view: viewer.view };
        app.redraw();
      },
      enabled: () => mayMove() && !viewer.view.verdict,
    },
    /** @type {Command[]} */
    commands: [
      flipCommand(app),
      { label: "Start", icon: "first", keys: ["Home", "ArrowUp"], run: () => study.goTo(""), enabled: canGoBack },
      {
        label: "Back",
        icon: "previous",
        keys: ["ArrowLeft"],
        run: () => study.goTo(study.path.slice(0, -1)),
        enabled: canGoBack,
      },
      {
        label: "Forward",
        icon: "next",
        keys: ["ArrowRight"],
        run: () => study.goTo(study.path + study.node.children[0].id),
        enabled: canGoOn,
      },
      {
        label: "End",
        icon: "last",
        keys: ["End", "ArrowDown"],
        run: () => study.goTo(study.game.tree.end(study.path)),
        enabled: canGoOn,
      },
      { label: "Next variation", keys: ["v"], run: () => study.switchVariation(1) },
      { label: "Previous game of the file", keys: ["["], run: () => app.library.step(-1) },
      { label: "Next game of the file", keys: ["]"], run: () => app.library.step(1) },
    ],
    showsGame: true,
    variant: () => study.game.variant,
    line: () => study.line(),
    rest: () => adviser.want(null),

    prepare() {
      viewer.want("position", study.line());
      const wish = viewer.isCurrent ? hint() : undefined;
      adviser.want(wish ? app.cast.consult(study.line(), HINT_MILLISECONDS) : null, (event) => {
        if (wish && event.type === "best") wish.step = event.step;
      });
    },

    /** @returns {Scene} */
    scene() {
      const [step, mark, { last }] = [hint()?.step, study.node.marks?.find(({ ofMove }) => ofMove), viewer.view];
      const badge = mark && last?.to && viewer.isCurrent ? { square: last.to, mark } : undefined;
      return { ...viewer.scene(mayMove()), badge, arrows: step ? [{ route: step, brush: "hint" }] : [] };
    },

    /** @returns {Content[]} */
    headline() {
      const { game, path, node } = study;
      const [turn, step] = [turnAt(game, path.length), hint()?.step];
      const doing = app.match.isThinking && path === game.head ? "is thinking…" : "to move";
      const check = viewer.isCurrent && viewer.view.figures.some(({ checked }) => checked);
      const last = make(
        "span",
        { className: "said" },
        `${numberAt(game.origin, path.length)} `,
        ...figurine(node.text, 1 - turn),
      );
      return [
        ...(path ? [last] : []),
        make("b", {}, outcome() ?? `${app.gameLayout.sides[turn]} ${doing}`),
        ...(check && !outcome() ? [make("b", { className: "bad" }, "Check!")] : []),
        ...(hint()
          ? [
              make(
                "span",
                { className: "said good" },
                ...(step ? ["Try ", ...figurine(step.text, turn)] : ["Looking for a hint…"]),
              ),
            ]
          : []),
      ];
    },
  };
}
