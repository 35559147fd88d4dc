// The host that is dragonfish-board, over HTTP. The static site has a host of its own in place of this file.

import { freshId } from "./model/game.js";
import { Refusal, UNREACHABLE } from "./refusal.js";

/** @returns {never} */
function unreachable() {
  throw new Refusal("dragonfish-board does not answer; is it still running?", UNREACHABLE);
}

/** @param {string} question @param {object} body @param {AbortSignal} [signal] */
async function post(question, body, signal) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal };
  const response = await fetch(`api/${question}`, request).catch(unreachable);
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response;
}

/** @param {import("./control/notices.js").Notices} _notices @returns {Host} */
export function connect(_notices) {
  const page = freshId();
  let ticket = 0;
  return {
    ask: async (question, body = {}) => (await post(question, body)).json().catch(unreachable),

    async search(seat, order, listener, signal) {
      const { body } = await post("search", { seat: `${page}/${seat}`, ticket: ++ticket, order }, signal);
      const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
      for (let unfinished = "", chunk; (chunk = await reader?.read().catch(unreachable)) && !chunk.done;) {
        const lines = (unfinished + chunk.value).split("\n");
        unfinished = lines.pop() ?? "";
        for (const line of lines) if (line) listener(JSON.parse(line));
      }
    },
  };
}
