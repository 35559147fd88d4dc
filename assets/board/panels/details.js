// The tags of the game. Its players and event can be edited.

import { changeDetector, field, make, scroller } from "../dom.js";
import { scoreOf, setTag } from "../model/game.js";

const EDITABLE = ["White", "Black", "Event"];
/** The tags that matter only to programs. */
const PLAIN = ["Variant", "SetUp", "FEN", "GameId", "PlyCount"];

/** @param {App} app @returns {Panel} */
export function createDetails(app) {
  const { study } = app;
  const inputs = EDITABLE.map((name) => {
    const input = make("input");
    input.onchange = () => study.edit((game) => setTag(game, name, input.value.trim() || "?"));
    return input;
  });
  const [element, changed] = [scroller("tags"), changeDetector()];
  const [fields, others] = [inputs.map((input) => field("", input)), make("div")];
  element.append(...fields, others);

  function render() {
    if (!changed(study.revision)) return;
    const { tags } = scoreOf(study.game);
    const labels = [...app.gameLayout.sides, "Event"];
    inputs.forEach((input, index) => {
      fields[index].children[0].textContent = labels[index];
      if (input !== document.activeElement)
        input.value = tags.find(([name]) => name === EDITABLE[index])?.[1].replace(/^\?$/, "") ?? "";
    });
    const shown = tags.filter(([name, value]) => ![...EDITABLE, ...PLAIN].includes(name) && /[^?.*-]/.test(value));
    others.replaceChildren(
      ...shown.map(([name, value]) =>
        make("p", { className: "field" }, make("span", {}, name), make("span", {}, value)),
      ),
    );
  }

  return { element, render };
}
