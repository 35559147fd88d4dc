// Which comments of a game are meant for people.

/** What programs write for programs: a command in brackets, or an engine's score, depth and time. */
const COMMAND = /\[%[^\]]*\]/g;
const THOUGHT = /^\s*(book|([-+]?M?[\d.]+\/\d+ )?[\d.]+s)\s*$/;

/** @param {string[]} comments */
export function visibleComments(comments = []) {
  return comments.map((text) => text.replace(COMMAND, "").trim()).filter((text) => text && !THOUGHT.test(text));
}
