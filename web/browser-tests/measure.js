// Measures the board, against a release build on an idle machine:
//
//   UROK=target/release/urok node web/browser-tests/measure.js [GAMES.pgn]
//
// The file gives the 100 games that are reviewed during play. By default they are copies of a short one.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { MANY_MISTAKES } from "./games.js";
import * as ui from "./harness.js";

const STARTS = 10;
const MOVES = 30;
const GAMES = 100;
const FULL_STRENGTH = { flags: [] };

const browser = await ui.launchBrowser();

function report(what, times) {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(0);
  console.log(`${what}: median ${at(0.5)} ms, nine in ten under ${at(0.9)}, worst ${at(1)} (of ${times.length})`);
}

/** From the start of the process to a painted board that takes a move. The browser is open already. */
async function start() {
  const times = [];
  for (let round = 0; round < STARTS; round++) {
    const page = await browser.newPage(ui.DESKTOP);
    await page.addInitScript(() => {
      window.ready = new Promise((resolve) => {
        const look = () => (document.querySelector(".liftable") ? setTimeout(() => resolve(Date.now())) : next());
        const next = () => requestAnimationFrame(look);
        next();
      });
    });
    const begun = Date.now();
    const server = await ui.serve(FULL_STRENGTH);
    await page.goto(server.address, { waitUntil: "commit" });
    times.push((await page.evaluate(() => window.ready)) - begun);
    await Promise.all([page.close(), server.kill()]);
  }
  report("From `urok serve` to a board", times);
}

/** Drags the first man that has a move, and gives the time from its drop until `selector` matches and is painted. */
async function timeADrop(page, selector) {
  await page.locator(".hand .liftable").first().waitFor();
  for (const square of await ui.squaresOf(page, ".hand .liftable")) {
    await ui.cell(page, square).hover();
    await page.mouse.down();
    const target = (await ui.squaresOf(page, ".hand .target")).findLast((name) => !/[18]/.test(name));
    if (target) {
      await ui.cell(page, target).hover();
      await page.evaluate(startStopwatch, selector.replace("FEN", await ui.fenOf(page)));
    }
    await page.mouse.up();
    if (target) return page.evaluate(() => window.stopwatch);
  }
  return undefined;
}

function startStopwatch(selector) {
  window.stopwatch = new Promise((resolve) => {
    const look = (dropped) => {
      if (document.querySelector(selector)) setTimeout(() => resolve(performance.now() - dropped));
      else requestAnimationFrame(() => look(dropped));
    };
    addEventListener("pointerup", (drop) => requestAnimationFrame(() => look(drop.timeStamp)), { once: true });
  });
}

/** Plays coached games at the default level, and gives the times until each drop is shown and until it is answered. */
async function play(server, what) {
  const page = await browser.newPage(ui.DESKTOP);
  const shown = [];
  const answered = [];
  while (shown.length < MOVES) {
    await page.goto(`${server.address}#play`);
    await ui.button(page, "Start the game").click();
    await page.locator("[data-phase=moving]").waitFor();
    for (let move = 0; move < 10 && (await page.locator("[data-phase=moving]").count()); move++) {
      const time = await timeADrop(page, '.board-frame:not([data-fen="FEN"])');
      if (time === undefined) break;
      const dropped = performance.now();
      shown.push(time);
      await page.waitForFunction(() => document.querySelector(".liftable, [data-phase=warned], [data-phase=over]"));
      answered.push(performance.now() - dropped);
      if (await page.locator("[data-phase=warned]").count()) await ui.button(page, "Play on").click();
      await page.locator("[data-phase=moving], [data-phase=over]").waitFor();
    }
  }
  report(`From a drop to the move shown${what}`, shown);
  report(`From there to Urok's answer or the coach's warning${what}`, answered);
  await page.close();
}

async function analyse(server) {
  const page = await browser.newPage(ui.DESKTOP);
  await page.goto(`${server.address}#analyse`);
  const times = [];
  while (times.length < MOVES)
    times.push(await timeADrop(page, '.analyse:not(:has([data-fen="FEN"])) [aria-busy=false] .move'));
  report("From a new position to its first line", times);
  await page.close();
}

async function playDuringAReview(server) {
  const text = process.argv[2] ? readFileSync(process.argv[2], "utf8") : MANY_MISTAKES.repeat(GAMES);
  const games = text.split(/(?<=(?:\*|1-0|0-1|1\/2-1\/2)\n)/).slice(0, GAMES);
  const page = await browser.newPage(ui.DESKTOP);
  await page.goto(`${server.address}#review`);
  await page.locator("[type=file]").setInputFiles({ name: "a.pgn", mimeType: "", buffer: Buffer.from(games.join("")) });
  await ui.see(page, ".job", `of ${GAMES}`);
  await play(server, `, while ${GAMES} games are reviewed`);
  assert.ok(await ui.button(page, "Cancel").isVisible(), "the review has ended too soon");
  await page.close();
}

/** Only Linux tells the time of another process so simply. */
async function idleAfterClosing(server) {
  if (process.platform !== "linux") return;
  const ticks = () => readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
  await sleep(3000);
  const [user, system] = ticks();
  await sleep(2000);
  console.log(`CPU in 2 s, 3 s after that tab is closed: ${10 * (ticks()[0] + ticks()[1] - user - system)} ms`);
}

await start();
const server = await ui.serve(FULL_STRENGTH);
await play(server, "");
await analyse(server);
await idleAfterClosing(server);
await playDuringAReview(server);
await idleAfterClosing(server);
await server.kill();
await browser.close();
