// Requests to the server.

/** The server refused a request, or did not answer (status 0). */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} route
 * @param {object} body A blob goes as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 */
async function post(route, body, signal) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal };
  const response = await fetch(`/api/${route}`, request).catch(() => {
    throw new Refusal("dragonfish-board does not answer; is it still running?", 0);
  });
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response;
}

/**
 * @template T
 * @param {string} route
 * @param {object} body
 * @returns {Promise<T>}
 */
export async function ask(route, body = {}) {
  return (await post(route, body)).json();
}

/**
 * The events of a search, as they happen. Aborting stops the engine.
 * @param {Order & {seat: string, ticket: number}} order
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<SearchEvent>}
 */
export async function* search(order, signal) {
  const reader = (await post("search", order, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const event of lines.filter(Boolean).map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if (event.type === "failure") throw new Error(event.message);
      yield event;
    }
  }
}
