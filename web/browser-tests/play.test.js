// Playing against Urok, and the games that this leaves.

import assert from "node:assert/strict";
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { MISSED_MATE } from "./games.js";
import * as ui from "./harness.js";

const browser = await ui.launchBrowser();
after(() => browser.close());

const seeMoves = (page, count) =>
  page
    .locator(".moves .move")
    .nth(count - 1)
    .waitFor();

/** Starts a game from a position, with the person to move. */
async function playFrom(t, fen, { isCoached = false, device } = {}) {
  const visit = await ui.visitApp(t, browser, `#play/${encodeURIComponent(fen)}`, device);
  await visit.page.getByLabel("Coach").setChecked(isCoached);
  await ui.button(visit.page, "Start the game").click();
  await ui.see(visit.page, ".status", "Your move");
  return visit;
}

test("a move on the first board begins a game, and moves are dragged, tapped or typed", async (t) => {
  const { page, server } = await ui.visitApp(t, browser);
  await page.getByLabel("Coach").uncheck();
  await ui.drag(page, "g1", "f3");
  await seeMoves(page, 2);
  await ui.liftable(page, "b1");
  await ui.cell(page, "b1").click();
  assert.deepEqual(await ui.squaresOf(page, ".hand .target"), ["a3", "c3"]);
  await ui.cell(page, "c3").click();
  await seeMoves(page, 4);
  await ui.type(page, "Лg1");
  await seeMoves(page, 6);
  assert.equal((await ui.squaresOf(page, ".board .moved")).length, 2);
  assert.match(server.savedGames()[0], /1\. Nf3 \S+ 2\. Nc3 \S+ 3\. Rg1 \S+ \*/);
  assert.match(await page.locator("#announcer").textContent(), /^Black: \w+ from [a-h][1-8] .* Your move$/);
});

test("a game can be played by the keyboard alone", async (t) => {
  const { page } = await ui.visitApp(t, browser);
  await ui.liftable(page, "e2");
  const tabTo = async (selector) => {
    for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses++) {
      assert.ok(presses < 30, `the tab key does not reach ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(".new-game .primary");
  await page.keyboard.press("Enter");
  await ui.see(page, ".status", "Your move");
  await tabTo("[role=gridcell]");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "e2, White's pawn");
  for (const key of ["ArrowLeft", "Enter", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await ui.see(page, ".moves .move", "d4");
});

test("an illegal move gets its rule, and check is shown", async (t) => {
  const { page } = await playFrom(t, "4k3/4r3/8/8/1b6/8/4N3/4K3 w - - 0 1");
  assert.deepEqual(await ui.squaresOf(page, ".board .check"), ["e1"]);
  await ui.see(page, ".status", "Check!");
  await ui.drag(page, "e1", "d2");
  await ui.see(page, ".remark", "Not allowed: the king would be in check on d2.");
  await ui.type(page, "Nc3");
  await ui.see(page, ".remark", "Nc3: the knight on e2 is pinned");
  await ui.seePosition(page, "4k3/4r3/8/8/1b6/8/4N3/4K3");
});

test("promotion asks for the piece, and can be called off", async (t) => {
  const { page } = await playFrom(t, "8/P6k/7p/8/8/8/8/K7 w - - 0 1", { device: ui.PHONE });
  for (const choice of ["Cancel", "rook"]) {
    await ui.liftable(page, "a7");
    await ui.cell(page, "a7").tap();
    await ui.cell(page, "a8").tap();
    await ui.button(page, choice).click();
  }
  await ui.see(page, ".moves .move", "a8=R");
  await ui.see(page, ".near-bar .material", /5\s+\+4/);
});

test("the tap that opens the choice of a piece does not make the choice too", async (t) => {
  const { page } = await playFrom(t, "8/3P3k/7p/8/8/8/8/K7 w - - 0 1", { device: ui.PHONE });
  await ui.button(page, "Flip").click();
  await page.evaluate(() => scrollTo(0, 0));
  await ui.cell(page, "d7").tap();
  await ui.cell(page, "d8").tap();
  await ui.button(page, "bishop").click();
  await ui.see(page, ".moves .move", "d8=B");
});

test("the king castles in Chess960 by going to its rook", async (t) => {
  const { page } = await playFrom(t, "1k6/pp6/8/8/8/8/5PPP/5KR1 w G - 0 1");
  await ui.tap(page, "f1", "g1");
  await ui.see(page, ".moves .move", "O-O");
});

test("the coach warns of a blunder and waits, and its hints go in steps", async (t) => {
  const { page } = await playFrom(t, "6k1/5ppp/1b6/8/8/8/5PPP/R5K1 w - - 0 1", { isCoached: true });
  await ui.drag(page, "a1", "a7");
  await ui.see(page, ".remark", "Careful: 1. Ra7??");
  await page.reload();
  await ui.see(page, ".status", "Take that move back?");
  await page.keyboard.press("Enter");
  await ui.seePosition(page, "6k1/5ppp/1b6/8/8/8/5PPP/R5K1 w");
  for (const hint of [/mate/, "Look at the rook on a1", "Try 1. Ra8+"]) {
    await ui.button(page, "Hint").click();
    await ui.see(page, ".remark", hint);
  }
  assert.deepEqual(await ui.arrows(page, "good"), ["a1a8"]);
});

test("a won game is one click from its review", async (t) => {
  const { page } = await playFrom(t, "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1");
  await ui.drag(page, "a1", "a8");
  await ui.see(page, ".status", "You won!");
  await ui.see(page, ".remark", "White wins by checkmate");
  await ui.button(page, "Review the game").click();
  await ui.see(page, ".viewer .moves", "Ra8#");
});

test("a draw is offered, a move taken back, and a game resigned", async (t) => {
  const { page, server } = await playFrom(t, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1");
  await ui.button(page, "Offer a draw").click();
  await ui.see(page, ".remark", "Urok declines");
  await ui.button(page, "Threat").click();
  await ui.see(page, ".remark", "Urok threatens nothing");
  await ui.type(page, "e4");
  await seeMoves(page, 2);
  await ui.button(page, "Take back").click();
  await ui.seePosition(page, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP");
  await ui.button(page, "Resign").click();
  await page.locator("dialog").getByRole("button", { name: "Resign" }).click();
  await ui.see(page, ".remark", "White resigns");
  assert.match(server.savedGames()[0], /\[Result "0-1"\]/);
});

test("the side, the level, the clock, odds and Chess960 are chosen", async (t) => {
  const { page, server } = await ui.visitApp(t, browser);
  await page.getByRole("radio", { name: "Black" }).check();
  await page.getByLabel("Urok's level").fill("1200");
  await page.getByLabel("Clock").selectOption("3+2");
  await page.getByLabel("Start position").selectOption("Odds: no queen for Urok");
  await ui.seePosition(page, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR");
  await ui.button(page, "Start the game").click();
  await seeMoves(page, 1);
  await ui.see(page, ".far-bar", /Urok\s+level 1200\s+Material 30/);
  await ui.see(page, ".near-bar .clock", "3:00");
  await ui.type(page, "a6");
  await ui.see(page, ".near-bar .clock.running", /[23]:\d\d/);

  await ui.link(page, "New game").click();
  await page.getByLabel("Start position").selectOption("Chess960");
  await ui.button(page, "Start the game").click();
  await ui.see(page, ".far-bar", "level 1200");
  const backRank = (await ui.fenOf(page)).slice(0, 8);
  assert.equal([...backRank].sort().join(""), "bbknnqrr");
  assert.equal(server.savedGames().filter((game) => game.includes('[TimeControl "180+2"]')).length, 2);
});

test("a position that is no chess is refused with its cause", async (t) => {
  const { page } = await ui.visitApp(t, browser, `#play/${encodeURIComponent("8/8/8/8/8/8/8/K7 w")}`);
  await ui.see(page, ".complaint", "Black has no king");
});

test("a reload, a second tab and a killed server lose nothing", async (t) => {
  const { page, server } = await playFrom(t, "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1");
  const second = await ui.visit(t, browser, page.url());
  await ui.type(page, "a3");
  await seeMoves(second, 2);
  await ui.type(second, "h3");
  await page.reload();
  await seeMoves(page, 4);
  const fen = await ui.fenOf(page);
  await server.kill();
  await ui.see(page, "#server-gone", "Urok has stopped");

  const restarted = await ui.serve({ data: server.data });
  t.after(restarted.kill);
  await page.goto(restarted.address);
  await page.getByRole("link", { name: "Continue your game" }).click();
  await ui.seePosition(page, fen);
  await ui.type(page, "Kd1");
  await seeMoves(page, 6);
});

test("a screen that is opened after Urok has stopped says so", async (t) => {
  const { page, server } = await ui.visitApp(t, browser, "#games");
  await ui.see(page, ".none-yet", "Each game that you play");
  await server.kill();
  await ui.link(page, "Practise").click();
  await ui.see(page, "#server-gone", "Urok has stopped");
});

test("a game that cannot be saved says so, goes on, and is saved once it can be", async (t) => {
  const { page, server } = await playFrom(t, "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1");
  const folder = join(server.data, "games");
  renameSync(folder, join(server.data, "elsewhere"));
  await ui.type(page, "a3");
  await ui.see(page, ".unsaved", "The game is not saved: cannot write");
  await seeMoves(page, 2);
  rmSync(join(server.data, "elsewhere"), { recursive: true });
  mkdirSync(folder);
  await page.locator(".unsaved").waitFor({ state: "hidden" });
  assert.match(server.savedGames()[0], /1\. a3 \S+ \*/);
});

test("my games lists each game, to go on with, to save or to delete", async (t) => {
  const { page, server } = await ui.visitApp(t, browser, "#games");
  await ui.see(page, ".none-yet", "Each game that you play");
  server.addGame("first", MISSED_MATE.replace("Player", "<b>Ann</b>"));
  server.addGame("broken", "1. e4 e4 *");
  await page.reload();
  await ui.see(page, ".saved-game", /<b>Ann<\/b> – Urok\s+level 400 · 4 moves\s+not finished/);
  await ui.see(page, "li.alert", /broken\.pgn: line 1, game 1: 1\.\.\. e4/);
  assert.match(await ui.downloaded(page, ui.link(page, "PGN")), /4\. a3 Nxh5 \*/);
  await ui.link(page, "Continue").click();
  await seeMoves(page, 8);
  await ui.link(page, "My games").click();
  await ui.button(page, "Delete").click();
  await page.locator("dialog").getByRole("button", { name: "Delete" }).click();
  await page.locator(".saved-game").waitFor({ state: "detached" });
  assert.deepEqual(server.savedGames(), ["1. e4 e4 *"]);
});
