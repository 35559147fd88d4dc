// The dialog that begins a game.

import { levelChoices } from "../control/cast.js";
import { box, capitalised, field, make, menu, showDialog } from "../dom.js";
import { freshId, newGame, ownSide } from "../model/game.js";

/** Minutes, and seconds of increment. */
const CONTROLS = [
  [1, 1],
  [3, 2],
  [5, 3],
  [10, 5],
  [15, 10],
  [30, 20],
  [60, 30],
];

/** @param {App} app @param {{variant: string, origin: Opening, use?: () => void}} [setUp] A position to begin from. */
export function showNewGame(app, setUp) {
  const { game } = app.study;
  const { opponent } = app.settings;
  const variants = menu(
    "Game",
    app.setup.variants.map(({ name }) => [name, capitalised(name)]),
    setUp?.variant ?? game.variant,
    refresh,
  );
  const level = menu("Level", levelChoices(app.cast.role(opponent).skill), opponent.skill);
  const minutes = make("input", {
    type: "number",
    min: "0.05",
    max: "600",
    step: "any",
    value: `${(game.control?.base ?? 20 * 60_000) / 60_000}`,
    required: true,
    ariaLabel: "Minutes",
  });
  const seconds = make("input", {
    type: "number",
    min: "0",
    max: "600",
    step: "any",
    value: `${(game.control?.increment ?? 0) / 1000}`,
    required: true,
    ariaLabel: "Seconds added per move",
  });
  const usual = CONTROLS.map(
    ([base, increment]) => /** @type {[string, string]} */ ([`${base}+${increment}`, `${base} min + ${increment} s`]),
  );
  const previous = usual.find(([value]) => value === `${minutes.value}+${seconds.value}`)?.[0] ?? "own";
  const clock = menu("Clock", [["", "None"], ...usual, ["own", "Other…"]], game.control ? previous : "", refresh);
  const rows = {
    level: field("Level", level),
    clock: field("Clock", clock),
    own: box("field", make("span"), minutes, "min +", seconds, "s"),
  };

  const current = game.thread
    ? "link"
    : ["both", "0", "1", "watch"][Number(Boolean(game.players[1])) + 2 * Number(Boolean(game.players[0]))];
  const modes = ["0", "1", "both", "link", "watch"].map((value) => {
    const input = make("input", {
      type: "radio",
      name: "mode",
      value,
      checked: value === (game.live ? current : "0"),
      onchange: refresh,
    });
    return { input, text: make("span") };
  });
  const mode = () => modes.find(({ input }) => input.checked)?.input.value ?? "0";

  function refresh() {
    const { sides } = app.layout(variants.value);
    [`As ${sides[0]}`, `As ${sides[1]}`, "Two people", "By link", "Watch"].forEach(
      (label, index) => (modes[index].text.textContent = label),
    );
    rows.level.hidden = ["both", "link"].includes(mode()) || level.length === 0;
    rows.clock.hidden = mode() === "link";
    rows.own.hidden = minutes.disabled = seconds.disabled = rows.clock.hidden || clock.value !== "own";
  }

  function begin() {
    const engine = { ...opponent, skill: level.length > 0 ? Number(level.value) : opponent.skill };
    const players = [0, 1].map((side) => (["watch", `${1 - side}`].includes(mode()) ? { ...engine } : null));
    const [base, increment] =
      clock.value === "own" ? [minutes.valueAsNumber, seconds.valueAsNumber] : clock.value.split("+").map(Number);
    const control =
      clock.value && !rows.clock.hidden
        ? { base: Math.round(base * 60_000), increment: Math.round(increment * 1000) }
        : null;
    const origin = setUp?.origin ?? app.variant(variants.value).start;
    const byLink = mode() === "link" ? { thread: freshId(), side: origin.turn } : {};
    app.study.open(newGame(variants.value, origin, { players, control, kept: Boolean(setUp), ...byLink }));
    app.show("play", { opponent: engine, flipped: ownSide(app.study.game) === 1 });
    setUp?.use?.();
  }

  variants.disabled = Boolean(setUp);
  const choices = make(
    "div",
    { className: "choices", role: "radiogroup", ariaLabel: "Players" },
    ...modes.map(({ input, text }) => make("label", {}, input, text)),
  );
  const submit = make("button", { className: "primary" }, "Start");
  const note = make("small", { hidden: !game.kept }, "The game on the board is kept under Games.");
  refresh();
  showDialog(
    "new-game",
    "New game",
    make(
      "form",
      { method: "dialog", onsubmit: begin },
      choices,
      field("Game", variants),
      ...Object.values(rows),
      submit,
      note,
    ),
  );
  submit.focus();
}
