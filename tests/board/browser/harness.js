// Starts the real programs, a plain file host for the static site, and a headless Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const inTests = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const TARGET = process.env.CARGO_TARGET_DIR ?? inTests("../../target");
const BINARIES = process.env.DRAGONFISH_BINARIES ?? join(TARGET, "debug");
/** Where scripts/build-site.sh has put the site. */
export const SITE = process.env.DRAGONFISH_SITE ?? join(TARGET, "www");
export const program = (name) => join(BINARIES, name);
const MOCK_SCRIPT = readFileSync(inTests("mock.txt"), "utf8");
const MEDIA = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export const scratch = mkdtempSync(join(tmpdir(), "dragonfish-board-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function locate(name) {
  return execFileSync("which", [name], { encoding: "utf8" }).trim();
}

export function launchBrowser() {
  const offline = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({
    executablePath: locate(process.env.CHROMIUM ?? "chromium"),
    args: ["--disable-gpu", "--no-first-run", ...offline],
  });
}

export async function startServer(flags = [], port = 0) {
  const options = { env: { ...process.env, MOCK: scratch, MOCK_SCRIPT }, stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(program("dragonfish-board"), ["--port", `${port}`, "--no-open", ...flags], options);
  const ended = once(child, "exit");
  const kill = () => child.kill();
  process.on("exit", kill);
  const [address] = await once(createInterface(child.stdout), "line");
  return {
    address,
    stop: () => Promise.all([kill(), process.off("exit", kill), ended]),
    restart: () => startServer(flags, new URL(address).port),
  };
}

/** Serves a folder below a path of its own, with no header but the media type. */
export async function startSite(folder = SITE, port = 0) {
  const base = "/some/folder/";
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(base.length) || "index.html";
    const body = pathname.startsWith(base) && (await readFile(join(folder, name)).catch(() => null));
    response
      .writeHead(body ? 200 : 404, { "Content-Type": MEDIA[extname(name)] ?? "application/octet-stream" })
      .end(body || "");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const used = server.address().port;
  const stop = () => Promise.all([new Promise((resolve) => server.close(resolve)), server.closeAllConnections()]);
  return { address: `http://127.0.0.1:${used}${base}`, stop, restart: () => startSite(folder, used) };
}

/** The PGN of a short match by the runner. */
export function playMatch(rounds, ...flags) {
  const file = join(mkdtempSync(join(scratch, "match-")), "match.pgn");
  const players = ["-engine", "name=Ada", "-engine", "name=Bert"];
  const schedule = ["-rounds", `${rounds}`, "-games", "2", "-srand", "1", "-pgnout", file];
  execFileSync(program("dragonfish-match"), [...players, ...schedule, ...flags], { stdio: "ignore" });
  return readFileSync(file, "utf8");
}
