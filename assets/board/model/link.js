// A link that holds a game: its PGN, deflated, after the `#`, which no server gets to see.

/** Browsers take addresses of 2 MB at most, and Firefox of 1 MB. */
const MAX_CHARACTERS = 500_000;
const MAX_BYTES = 8 << 20;

/** @typedef {{pgn: Blob, node: number, thread?: string}} Link `node` counts as `Tree.rows` does. */

/** @param {Link} link */
export async function writeLink({ pgn, node, thread }) {
  const bytes = await new Response(pgn.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > MAX_CHARACTERS) throw new Error("it is too large for a link; save it as PGN");
  const game = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  // The link ends in a letter or digit, since messengers cut off other marks there.
  return `${location.origin}${location.pathname}#game=${game}&${thread ? `play=${thread}` : `at=${node}`}`;
}

/** @param {string} text */
export function isLink(text) {
  return /^\s*\S*#game=\S*\s*$/.test(text);
}

/** @param {string} address @returns {Promise<Link>} */
export async function readLink(address) {
  const fields = new URLSearchParams(address.slice(address.indexOf("#") + 1).trim());
  const game = fields.get("game") ?? "";
  if (game.length > MAX_CHARACTERS) throw new Error("it is too large");
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      if ((size += chunk.length) > MAX_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(game.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    const thread = fields.get("play")?.match(/^\w{1,40}/)?.[0];
    return { pgn: await new Response(text).blob(), node: Number.parseInt(fields.get("at") ?? "0") || 0, thread };
  } catch {
    throw new Error(size > MAX_BYTES ? "it is too large" : "it is damaged, or was not copied whole");
  }
}
