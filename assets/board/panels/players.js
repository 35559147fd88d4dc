// Who plays each side, and the ways to halt or end a game.

import { levelChoices, SLIDERS } from "../control/cast.js";
import { box, button, changeDetector, field, make, menu, section, setText } from "../dom.js";

const PERSON = "/person";
/** @type {[number, string][]} */
const MOVE_TIMES = [
  [100, "0.1 s"],
  [300, "0.3 s"],
  [1000, "1 s"],
  [3000, "3 s"],
  [10000, "10 s"],
];

/** @param {App} app @param {number} side */
function controls(app, side) {
  const { cast, setup, match } = app;
  const player = app.study.game.players[side];
  const colour = app.gameLayout.sides[side];
  const named = (/** @type {{name: string}} */ { name }) => /** @type {[string, string]} */ ([name, name]);

  /** @param {Partial<Player>} changes */
  function change(changes) {
    const next = { ...(player ?? app.settings.opponent), ...changes };
    match.seat(side, changes.agent === PERSON ? null : next);
    if (changes.agent !== PERSON) app.update({ opponent: next });
  }

  const role = player && cast.role(player);
  const agents = [named({ name: "" }), ...cast.agents().map(named)].map(
    ([name]) => /** @type {[string, string]} */ ([name, name ? `Agent ${name}` : "Engine"]),
  );
  const who = menu(
    `${colour} player`,
    [[PERSON, "Person"], ...agents, [SLIDERS, "My weights"]],
    player ? (player.agent === SLIDERS ? SLIDERS : (role?.agent?.name ?? "")) : PERSON,
    (agent) => change({ agent }),
  );
  const row = box(`field side-${side}`, make("span", {}, make("i", { className: "disc" }), colour), who);
  if (role && setup.engines.length > 1)
    row.append(menu(`${colour} engine`, setup.engines.map(named), role.engine.name, (engine) => change({ engine })));
  if (role?.skill)
    row.append(
      menu(`${colour} level`, levelChoices(role.skill), role.skill.value, (level) => change({ skill: Number(level) })),
    );
  return row;
}

/** @param {App} app @returns {Panel} */
export function createPlayers(app) {
  const { study, match, settings } = app;
  const sides = box("sides");
  const moveTime = field(
    "Per move",
    menu("Per move", MOVE_TIMES, settings.moveTime, (time) => app.update({ moveTime: Number(time) })),
  );
  const pause = button("Pause", () => app.update({ paused: !settings.paused }));
  const [resign, draw] = [button("Resign", () => match.resign()), button("Agree a draw", () => match.agreeDraw())];
  const changed = changeDetector();

  function render() {
    const { players, control, live, head } = study.game;
    if (changed(players, study.game.variant)) {
      const focused = sides.contains(document.activeElement) && document.activeElement?.ariaLabel;
      sides.replaceChildren(controls(app, 0), controls(app, 1));
      [...sides.querySelectorAll("select")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
    }
    moveTime.hidden = !players.some(Boolean) || control !== null;
    pause.hidden = !players.every(Boolean) && !control;
    setText(pause, settings.paused ? "Resume" : "Pause");
    resign.hidden = players.every(Boolean) || !live;
    draw.hidden = players.some(Boolean) || !live;
    pause.disabled = match.isOver;
    resign.disabled = draw.disabled = !match.isOpen || !head;
  }

  return {
    element: section("players", "Players", [], box("content", sides, moveTime, box("row", pause, resign, draw))),
    render,
  };
}
