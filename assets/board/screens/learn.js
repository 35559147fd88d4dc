// The lessons. The rules judge them, and find their hints.

import { box, button, changeDetector, drawing, icon, make, makeCurrent, scroller, section, setText } from "../dom.js";
import { newGame } from "../model/game.js";
import { rulesOf } from "../panels/guide.js";

/** The level that someone who has just learnt the pieces can beat. */
const FIRST_LEVEL = 1;

/** @param {App} app @returns {Task} */
export function createLearn(app) {
  const { viewer, settings } = app;
  const {
    lessons,
    variants: [{ name: variant, start }],
  } = app.setup;
  /** @type {string[]} */
  let moves = [];
  /** @type {View | undefined} The position for which a hint was asked. */
  let puzzling;
  const lesson = () => lessons[settings.lesson] ?? lessons[0];
  const standing = () => viewer.view.lesson;
  const state = () => (viewer.isCurrent ? standing()?.state : "going");
  const isLast = () => settings.lesson >= lessons.length - 1;

  function open(index = settings.lesson) {
    moves = [];
    app.update({ lesson: index });
    scrollTo({ top: 0, behavior: "smooth" });
  }

  function goOn() {
    if (!isLast()) return open(settings.lesson + 1);
    const opponent = { engine: "", agent: "", skill: FIRST_LEVEL };
    app.study.open(newGame(variant, start, { players: [null, opponent] }));
    app.show("play", { opponent, flipped: false });
  }

  const items = lessons.map(({ name, kind }, index) =>
    make("button", { onclick: () => open(index) }, drawing(kind, 0), make("span", {}, name), icon("check")),
  );
  const [list, count, rules] = [scroller("lessons", ...items), make("small"), scroller("lesson-rules")];
  const feedback = make("p", { className: "unseen", role: "status" });
  const [chose, progressed] = [changeDetector(), changeDetector()];

  function render() {
    setText(
      feedback,
      { solved: "Well done!", failed: "That cannot be finished. Start again.", going: lesson().task }[
        state() ?? "going"
      ],
    );
    if (chose(settings.lesson)) {
      makeCurrent(list, items[settings.lesson]);
      rules.replaceChildren(rulesOf(app.layout(variant), lesson().kind, 0));
    }
    if (!progressed(settings.solved)) return;
    setText(count, `${settings.solved.length} of ${lessons.length} done`);
    lessons.forEach(
      ({ name }, index) =>
        (items[index].ariaLabel =
          name + (items[index].classList.toggle("solved", settings.solved.includes(name)) ? ", done" : "")),
    );
  }

  return {
    panels: [
      { element: make("section", { id: "lesson", ariaLabel: "The piece" }, rules, feedback), render },
      { element: section("course", "Lessons", [count], box("fill", list)), render() {} },
    ],
    commands: [
      { label: "Restart", icon: "restart", keys: ["u"], run: () => open(), enabled: () => moves.length > 0 },
      {
        label: "Hint",
        icon: "hint",
        keys: ["h"],
        run: () => {
          puzzling = viewer.view;
          app.redraw();
        },
        enabled: () => state() === "going",
      },
      {
        label: "Previous lesson",
        icon: "previous",
        keys: ["ArrowLeft"],
        run: () => open(settings.lesson - 1),
        enabled: () => settings.lesson > 0,
      },
      { label: "Next lesson", icon: "next", keys: ["ArrowRight"], run: goOn, enabled: () => !isLast() },
    ],
    variant: () => variant,
    line: () => ({ variant, fen: viewer.view.fen, moves: [] }),
    prepare() {
      const attempt = { variant, lesson: lessons.indexOf(lesson()), moves };
      viewer.want("lesson", attempt);
      if (state() === "solved" && !settings.solved.includes(lesson().name))
        app.update({ solved: [...settings.solved, lesson().name] });
    },
    scene() {
      const route = puzzling === viewer.view && standing()?.hint;
      return {
        ...viewer.scene(true),
        flipped: false,
        stars: standing()?.stars,
        arrows: route ? [{ route, brush: "hint" }] : [],
      };
    },
    headline() {
      if (state() === "solved")
        return [
          make("b", { className: "good" }, "Well done!"),
          button(isLast() ? "Play a game" : "Next lesson", goOn, "small primary"),
        ];
      if (state() === "failed")
        return [
          make("b", { className: "bad" }, "That cannot be finished."),
          button("Start again", () => open(), "small primary"),
        ];
      return [make("span", {}, make("b", {}, `${lesson().name}. `), lesson().task)];
    },
    move(step) {
      moves = [...moves, step.code];
      viewer.preview(step);
      app.redraw();
    },
  };
}
