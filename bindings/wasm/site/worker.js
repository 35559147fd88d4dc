// Answers the calls of host.js, one at a time, with the rules and the engine.

import load, { Handler, Refusal, Seat } from "./dragonfish.js";

/** How often a search looks at its flag, which takes about a millisecond. */
const GLANCE_MILLISECONDS = 25;

/** @param {string} url */
function exists(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

const random = () => crypto.getRandomValues(new Uint32Array(1))[0];
/** @type {Handler | undefined} */
let handler;
/** @type {Seat | undefined} */
let seat;
/** @type {boolean | undefined} If the host's policy hides object URLs, the page ends the worker instead. */
let seesFlags;

/** @param {string} order @param {string} flag */
function search(order, flag) {
  seesFlags ??= exists(URL.createObjectURL(new Blob()));
  let [due, isStopped] = [0, false];
  const searching = {
    report: (/** @type {string} */ event) => postMessage({ event }),
    shouldStop() {
      if (isStopped || !seesFlags || Date.now() < due) return isStopped;
      isStopped = !exists(flag);
      due = Date.now() + GLANCE_MILLISECONDS;
      return isStopped;
    },
  };
  // The engine finds its two callbacks under this name.
  Object.assign(globalThis, { searching });
  if (!searching.shouldStop()) (seat ??= new Seat()).search(order, random());
}

/** @param {{question: string, body: Blob | string} | {order: string, flag: string}} message */
async function answer(message) {
  if ("order" in message) return search(message.order, message.flag);
  const { question, body } = message;
  const bytes = body instanceof Blob ? new Uint8Array(await body.arrayBuffer()) : new TextEncoder().encode(body);
  return (handler ??= new Handler(random())).answer(question, bytes);
}

const loaded = load();
let queue = Promise.resolve();
onmessage = ({ data }) => {
  queue = queue
    .then(() => loaded)
    .then(() => answer(data))
    .then(
      (json) => postMessage({ json }),
      (error) =>
        postMessage(
          error instanceof Refusal ? { refusal: error.message, status: error.status } : { crash: String(error) },
        ),
    );
};
