// Asks which piece a pawn is to become.

import { drawing, find, make } from "./dom.js";
import { play } from "./game.js";
import { kindWith } from "./guide.js";
import { shown, watch } from "./store.js";

const dialog = find("promotion", HTMLDialogElement);
/** @type {View | undefined} The position that the question is about. */
let subject;

/** @param {Step[]} steps Moves that differ only in their promotion. Closing the question plays none. */
export function askAndPlay(steps) {
  subject = shown.view;
  const buttons = steps.map((step) => {
    const { letter, name } = kindWith(step.promotion ?? "");
    return make("button", { title: name, ariaLabel: name, onclick: () => play(step) }, drawing(letter, shown.view.turn));
  });
  dialog.replaceChildren(...buttons);
  dialog.showModal();
}

dialog.onclick = () => dialog.close();
watch(() => (shown.view !== subject || !shown.current) && dialog.close());
