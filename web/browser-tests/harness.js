// Starts Urok and Chromium, and acts on a page as a person would.
//
// UROK names the binary (by default this checkout's debug build), and CHROMIUM the browser (by default the one on PATH).

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const UROK = process.env.UROK ?? resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug", "urok");
/** Enough to see the tactics in the tests' games. */
const NODES = "--nodes=4000";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const scratch = mkdtempSync(join(tmpdir(), "urok-"));
const servers = new Set();
/** Their addresses, without the scheme, which is another for a socket. */
const killedServers = [];
process.on("exit", () => {
  for (const server of servers) server.kill();
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

export function newFolder() {
  return mkdtempSync(join(scratch, "folder-"));
}

export function launchBrowser() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert.ok(executablePath, "there is no Chromium on PATH; name one in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Runs `urok serve` until `kill` is called. */
export async function serve({ data = newFolder(), flags = [NODES] } = {}) {
  const child = spawn(UROK, ["serve", "--no-open", "--port=0", `--data=${data}`, ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  servers.add(child);
  const [greeting] = await once(child.stdout, "data");
  const address = /http:\S+/.exec(greeting)[0];
  const folder = join(data, "games");
  return {
    data,
    pid: child.pid,
    address,
    savedGames: () => readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8")),
    addGame: (name, pgn) => writeFileSync(join(folder, `${name}.pgn`), pgn),
    kill: async () => {
      killedServers.push(address.replace("http", ""));
      if (child.kill("SIGKILL")) await once(child, "exit");
    },
  };
}

/** The address of the file that `urok review` writes for these games. */
export function reviewPage(games, ...flags) {
  const path = join(newFolder(), "review.html");
  writeFileSync(path, spawnSync(UROK, ["review", "--format=html", NODES, ...flags], { input: games }).stdout);
  return pathToFileURL(path).href;
}

/** Chromium logs each request that fails, and a page may have one under way whenever its server is killed. */
function isLostRequest(message) {
  const text = message.text();
  const target = text.startsWith("Failed to load resource: net::")
    ? message.location().url
    : /^WebSocket connection to '(.+?)' failed/.exec(text)?.[1];
  return killedServers.some((address) => target?.includes(address));
}

/** A tab of its own for one test, which fails if the page logs an error. */
export async function visit(t, browser, address, options = DESKTOP) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const errors = [];
  context.on("console", (message) => {
    if (message.type() === "error" && !isLostRequest(message)) errors.push(message.text());
  });
  context.on("weberror", (event) => errors.push(event.error().stack));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

/** A server of its own for one test, and a tab on one of its screens. */
export async function visitApp(t, browser, screen = "", options = DESKTOP) {
  const server = await serve();
  t.after(server.kill);
  return { server, page: await visit(t, browser, server.address + screen, options) };
}

export const button = (page, name) => page.getByRole("button", { name, exact: true }).filter({ visible: true }).first();
export const link = (page, name) => page.getByRole("link", { name, exact: true }).filter({ visible: true }).first();
export const cell = (page, square) => page.locator(`.hand [data-square=${square}]`);

/** Waits until a visible element has this text. */
export function see(page, selector, text) {
  return page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor();
}

/** Waits until the board's FEN starts with this text. */
export function seePosition(page, fen) {
  return page.locator(`.board-frame[data-fen^="${fen}"]`).waitFor();
}

/** Waits until the man on a square may be moved. */
export function liftable(page, square) {
  return page.locator(`.hand .liftable[data-square=${square}]`).waitFor();
}

export const fenOf = (page) => page.locator(".board-frame").getAttribute("data-fen");

/** The squares of the arrows of one ink, such as `e2e4`. */
export function arrows(page, ink) {
  return page.locator(`.board .arrow.${ink}`).evaluateAll((all) => all.map((arrow) => arrow.dataset.squares).sort());
}

export function squaresOf(page, selector) {
  return page.locator(selector).evaluateAll((all) => all.map((shape) => shape.dataset.square).sort());
}

export async function drag(page, from, to) {
  await liftable(page, from);
  await cell(page, from).dragTo(cell(page, to));
}

export async function tap(page, from, to) {
  await liftable(page, from);
  await cell(page, from).click();
  await cell(page, to).click();
}

export async function type(page, move) {
  await page.locator(".hand .liftable").first().waitFor();
  await page.locator(".typed-move input").fill(move);
  await page.keyboard.press("Enter");
}

/** The text of the file that a click saves. */
export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path(), "utf8");
}

export async function assertFitsTheWidth(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${page.url()} is ${width} pixels wide`);
}
