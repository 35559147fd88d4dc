// Several panels in the room of one.

import { make } from "../dom.js";

/** @param {App} app @param {Record<string, Panel>} panels Each by its title. @returns {Panel} */
export function createTabs(app, panels) {
  const tabs = Object.entries(panels).map(([title, panel]) => {
    const name = title.toLowerCase();
    const button = make("button", { role: "tab", id: `tab-${name}`, onclick: () => app.update({ tab: name }) }, title);
    const page = make("div", { role: "tabpanel", className: "fill", ariaLabel: title }, panel.element);
    return { name, panel, button, page };
  });

  function render() {
    const current = tabs.find(({ name }) => name === app.settings.tab) ?? tabs[0];
    for (const tab of tabs) {
      tab.button.ariaSelected = String(tab === current);
      tab.page.hidden = tab !== current;
    }
    current.panel.render();
  }

  const list = make("div", { role: "tablist", className: "head" }, ...tabs.map(({ button }) => button));
  return { element: make("section", { id: "tabs" }, list, ...tabs.map(({ page }) => page)), render };
}
