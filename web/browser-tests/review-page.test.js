// The one file that `urok review` writes.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ANNOTATED, FORK, MANY_MISTAKES, SCHOLARS_MATE } from "./games.js";
import * as ui from "./harness.js";

const browser = await ui.launchBrowser();
after(() => browser.close());

const CLUB = ui.reviewPage([SCHOLARS_MATE, FORK, ANNOTATED, MANY_MISTAKES].join("\n"));
const BEFORE_NF6 = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b";

const move = (page, place) => page.locator(`.moves [data-place="${place}"]`);
const currentPlace = async (page) => Number(await page.locator(".moves [aria-current]").getAttribute("data-place"));

test("a mistake shows the better move on the position where it could be played", async (t) => {
  const page = await ui.visit(t, browser, `${CLUB}#game-1`);
  await move(page, 6).click();
  await ui.seePosition(page, BEFORE_NF6);
  assert.deepEqual(await ui.arrows(page, "bad"), ["g8f6"]);
  const [better] = await ui.arrows(page, "good");
  assert.ok(["g7g6", "d8e7", "d8f6", "g8h6"].includes(better), better);

  await page.keyboard.press("ArrowRight");
  await ui.seePosition(page, "r1bqkb1r/pppp1ppp/2n2n2");
  assert.deepEqual([await ui.arrows(page, "good"), await ui.arrows(page, "motif")], [[], ["h5f7"]]);
});

test("a move of the refutation or of the better line plays on the board, and there is a way back", async (t) => {
  const page = await ui.visit(t, browser, `${CLUB}#game-1/6`);
  await page.locator(".refutation .move").click();
  await ui.seePosition(page, "r1bqkb1r/pppp1Qpp");
  await ui.button(page, "Back to the game").click();
  await ui.seePosition(page, BEFORE_NF6);

  await page.locator(".better .move").nth(1).click();
  assert.match(await ui.fenOf(page), / b .* 4$/);
  await page.keyboard.press("ArrowLeft");
  assert.match(await ui.fenOf(page), / w .* 4$/);
  await page.keyboard.press("Escape");
  await ui.seePosition(page, BEFORE_NF6);
  assert.equal(await ui.button(page, "Back to the game").count(), 0);
});

test("a motif is drawn with its arrows and squares", async (t) => {
  const page = await ui.visit(t, browser, `${CLUB}#game-2/1`);
  await page.getByRole("button", { name: "Nf6+ forks" }).click();
  await ui.seePosition(page, "4k3/pp6/5N2/7q");
  assert.deepEqual(await ui.arrows(page, "motif"), ["f6e8", "f6h5"]);
  assert.deepEqual(await ui.squaresOf(page, ".board .ring"), ["e8", "h5"]);
});

test("the address keeps the game, the move and the side", async (t) => {
  const page = await ui.visit(t, browser, CLUB);
  await ui.link(page, "4. Fay – Gus").click();
  await move(page, 7).click();
  await ui.button(page, "After the move").click();
  await ui.button(page, "Flip").click();
  const fen = await ui.fenOf(page);
  await page.reload();
  for (const tab of [page, await ui.visit(t, browser, page.url())]) {
    await ui.seePosition(tab, fen);
    await ui.see(tab, "h1", "Fay – Gus");
    assert.deepEqual(
      [await currentPlace(tab), await tab.locator(".board-frame").getAttribute("data-side")],
      [7, "black"],
    );
  }
  await page.goBack();
  await ui.see(page, "h1", "4 games");
});

test("next and previous find the mistakes of one player", async (t) => {
  const page = await ui.visit(t, browser, `${CLUB}#game-4`);
  await page.getByLabel("Look for the mistakes of").selectOption("Black");
  const places = [];
  for (const name of ["Next mistake", "Next mistake", "Previous mistake"]) {
    await ui.button(page, name).click();
    places.push(await currentPlace(page));
  }
  assert.deepEqual([places[0] % 2, places[1] % 2, places[1] > places[0], places[2]], [0, 0, true, places[0]]);
});

test("the author's variations, opening comment and marks are all shown", async (t) => {
  const page = await ui.visit(t, browser, `${CLUB}#game-3`);
  await ui.see(page, ".caption", "A lesson on the centre.");
  const moves = (await page.locator(".moves").textContent()).replaceAll("\u00a0", " ");
  for (const part of ["A lesson", "e4!", "Best by test.", "Quieter is", "1. d4", "1... Nf6", "c4 +=", "e5!?"]) {
    assert.ok(moves.includes(part), `${part} in ${moves}`);
  }
  await page.locator(".variation .variation .move").first().click();
  await ui.seePosition(page, "rnbqkb1r/pppppppp/5n2/8/3P4");
  await ui.button(page, "Back to the game").click();
  assert.equal(await currentPlace(page), 1);
});

test("a game with an illegal move says where and why it stops", async (t) => {
  const page = await ui.visit(t, browser, ui.reviewPage("1. e4 e5 2. Ke3 Nc6 *"));
  await ui.see(page, ".fault", "line 1, game 1: 2. Ke3: a king cannot go from e1 to e3");
  await page.goto(ui.reviewPage("1. e4 e5 *\n\n1. e5 *"));
  await ui.see(page, ".index .alert", /A fault in the text: .*game 2: 1\. e5/);
});

test("a tap near a dot of the graph picks its move", async (t) => {
  const page = await ui.visit(t, browser, `${CLUB}#game-1`, ui.PHONE);
  const dot = page.locator('.graph [data-place="6"]');
  await dot.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await dot.boundingBox();
  await page.touchscreen.tap(x + width / 2 - 23, y + height / 2);
  assert.equal(await currentPlace(page), 6);
  await ui.assertFitsTheWidth(page);
});

test("a double click on a move picks that move", async (t) => {
  for (const device of [ui.DESKTOP, { viewport: ui.PHONE.viewport }]) {
    const page = await ui.visit(t, browser, `${CLUB}#game-4`, device);
    for (const place of [7, 16, 3, 12, 1]) {
      await move(page, place).dblclick({ delay: 30 });
      assert.equal(await currentPlace(page), place);
    }
  }
});

test("a legend tells what the marks, the colours and accuracy mean", async (t) => {
  const page = await ui.visit(t, browser, `${CLUB}#game-1`);
  await page.getByText("What the signs mean").click();
  for (const meaning of ["An inaccuracy", "Green: the better move", "Accuracy: how near"]) {
    await ui.see(page, ".legend dd", meaning);
  }
});

test("a summary leads to the very move, seen from the pupil's side", async (t) => {
  const page = await ui.visit(t, browser, ui.reviewPage([SCHOLARS_MATE, FORK].join("\n"), "--player=Ann"), ui.PHONE);
  await ui.assertFitsTheWidth(page);
  await page.getByRole("link", { name: "Game 2: 1... Qh5??" }).first().click();
  await ui.see(page, ".caption", "loses a queen");
  assert.equal(await page.locator(".board-frame").getAttribute("data-side"), "black");
});

test("markup in a name or a comment stays text", async (t) => {
  const markup = "</script><img src=x onerror=alert(1)>";
  const page = await ui.visit(t, browser, ui.reviewPage(`[White "${markup}"]\n1. e4 {${markup}} *`));
  await ui.see(page, "h1", markup);
  await ui.see(page, ".moves", markup);
  assert.equal(await page.locator("img").count(), 0);
});
