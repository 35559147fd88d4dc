// Setting up a position. The rules say what is wrong with it, as it changes.

import { showNewGame } from "../dialogs/new-game.js";
import { box, button, capitalised, changeDetector, drawing, field, icon, make, menu, section } from "../dom.js";
import { newGame } from "../model/game.js";
import { describe } from "../refusal.js";
import { flipCommand } from "./table.js";

const CASTLINGS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };

/** @param {string} variant @param {Figure[]} figures @param {Opening} origin @returns {Draft} */
function draftOf(variant, figures, { fen, turn }) {
  return {
    variant,
    figures: figures.map(({ square, side, kind }) => ({ square, side, kind })),
    turn,
    castling: fen.split(" ")[2],
  };
}

/** @param {App} app @returns {Task} */
export function createEditor(app) {
  const usual = (/** @type {string} */ name) => draftOf(name, app.variant(name).figures, app.variant(name).start);
  let draft = app.settings.draft ?? usual(app.study.game.variant);
  /** @type {Draft[]} */
  const earlier = [];
  /** A side and a letter, or `hand` to move pieces, or `delete`. */
  let brush = "hand";
  /** @type {{draft: Draft, origin?: Opening, fault?: string} | undefined} */
  let checked;
  const origin = () => (checked?.draft === draft ? checked.origin : undefined);
  const [changed, drawn, rebuilt] = [changeDetector(), changeDetector(), changeDetector()];

  /** @param {Partial<Draft>} changes */
  function change(changes) {
    earlier.push(draft);
    app.update({ draft: (draft = { ...draft, ...changes }) });
  }

  const without = (/** @type {(string | undefined)[]} */ ...squares) =>
    draft.figures.filter(({ square }) => !squares.includes(square));
  const shownInGame = async () => {
    /** @type {View} */
    const view = await app.patiently(() => app.host.ask("position", app.study.line()));
    return draftOf(view.variant, view.figures, view);
  };

  /** @type {Scene["editor"]} */
  const editor = {
    tap(square) {
      if (brush === "hand") return false;
      const isThere = draft.figures.some(
        (figure) => figure.square === square && `${figure.side}${figure.kind}` === brush,
      );
      change({
        figures: [
          ...without(square),
          ...(brush === "delete" || isThere ? [] : [{ square, side: Number(brush[0]), kind: brush[1] }]),
        ],
      });
      return true;
    },
    drag(from, to) {
      const figure = draft.figures.find(({ square }) => square === from);
      change({ figures: [...without(from, to), ...(figure && to ? [{ ...figure, square: to }] : [])] });
    },
  };

  const palette = make("div", { id: "palette", role: "group", ariaLabel: "Piece to place" });
  function renderPalette() {
    const { kinds, sides } = app.layout(draft.variant);
    /** @param {string} name @param {string} label @param {Element} picture */
    const choice = (name, label, picture) =>
      make(
        "button",
        {
          name,
          title: label,
          ariaLabel: label,
          onclick: () => {
            brush = name;
            app.redraw();
          },
        },
        picture,
      );
    if (rebuilt(kinds)) {
      brush = "hand";
      const pieces = kinds.flatMap(({ letter, name }) =>
        sides.map((colour, side) => choice(side + letter, `${colour} ${name}`, drawing(letter, side))),
      );
      palette.replaceChildren(
        choice("hand", "Move pieces", icon("hand")),
        choice("delete", "Remove pieces", icon("delete")),
        ...pieces,
      );
    }
    for (const each of palette.querySelectorAll("button")) each.ariaPressed = String(each.name === brush);
  }

  const use = () => app.update({ draft: null });
  function analyse() {
    app.study.open(newGame(draft.variant, origin() ?? app.study.game.origin, { kept: true }));
    app.show("analyse");
    use();
  }

  const [rules, fen] = [box("content"), make("input", { id: "fen", readOnly: true, onfocus: () => fen.select() })];
  const play = button(
    "Play from here",
    () => showNewGame(app, { variant: draft.variant, origin: origin() ?? app.study.game.origin, use }),
    "primary",
  );
  const study = button("Analyse", analyse);
  const resets = box(
    "row",
    button("Start position", () => change(usual(draft.variant))),
    button("Kings only", () => change({ figures: usual(draft.variant).figures.filter(({ kind }) => kind === "K") })),
    button("From the game", async () => change(await shownInGame())),
  );

  function render() {
    fen.value = origin()?.fen ?? "";
    play.disabled = study.disabled = !origin();
    const { sides, castles } = app.layout(draft.variant);
    if (!drawn(draft.variant, draft.turn, draft.castling)) return;
    const focused = [...rules.querySelectorAll("select, input")].findIndex(
      (control) => control === document.activeElement,
    );
    const rights = Object.entries(CASTLINGS).map(([right, label]) => {
      const has = draft.castling.includes(right);
      const onchange = () => change({ castling: has ? draft.castling.replace(right, "") : draft.castling + right });
      return make("label", {}, make("input", { type: "checkbox", checked: has, onchange }), label);
    });
    rules.replaceChildren(
      field(
        "Game",
        menu(
          "Game",
          app.setup.variants.map(({ name }) => [name, capitalised(name)]),
          draft.variant,
          (name) => change(usual(name)),
        ),
      ),
      field(
        "To move",
        menu("To move", [...sides.entries()], draft.turn, (turn) => change({ turn: Number(turn) })),
      ),
      ...(castles ? [box("rights", ...rights)] : []),
      resets,
    );
    /** @type {HTMLElement | undefined} */ (rules.querySelectorAll("select, input")[focused])?.focus();
  }

  return {
    panels: [
      { element: section("position", "Position", [], rules), render },
      {
        element: section("use", "Use it", [], box("content", box("row", play, study), field("FEN", fen))),
        render() {},
      },
    ],
    tools: { element: palette, render: renderPalette },
    commands: [
      {
        label: "Undo",
        icon: "undo",
        keys: ["u"],
        run: () => app.update({ draft: (draft = earlier.pop() ?? draft) }),
        enabled: () => earlier.length > 0,
      },
      flipCommand(app),
    ],
    variant: () => draft.variant,
    async enter() {
      const shown = await shownInGame();
      if (!app.settings.draft) draft = shown;
      app.redraw();
    },
    prepare() {
      if (!changed(draft)) return;
      const asked = draft;
      const settle = (/** @type {{origin?: Opening, fault?: string}} */ answer) => {
        if (asked === draft) checked = { draft, ...answer };
        app.redraw();
      };
      app
        .patiently(() => app.host.ask("arrange", asked))
        .then(
          (found) => settle({ origin: found }),
          (error) => settle({ fault: describe(error) }),
        );
    },
    scene: () => ({ figures: draft.figures, flipped: app.settings.flipped, editor }),
    headline: () => [
      checked?.fault
        ? make("b", { className: "bad" }, `${capitalised(checked.fault)}.`)
        : make("b", {}, "The position is legal."),
    ],
    detail: () => ["Choose a piece and tap squares, or drag pieces about and off the board."],
  };
}
