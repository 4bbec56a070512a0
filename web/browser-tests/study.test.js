// Reviewing, analysing and practising in `urok serve`.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ANNOTATED, FORK, MANY_MISTAKES, MISSED_MATE, SCHOLARS_MATE } from "./games.js";
import * as ui from "./harness.js";

const browser = await ui.launchBrowser();
after(() => browser.close());

async function paste(page, text) {
  await page.locator("textarea").fill(text);
  await page.locator("form:has(textarea) button").first().click();
}

function choose(page, text) {
  return page.locator("[type=file]").setInputFiles({ name: "games.pgn", mimeType: "", buffer: Buffer.from(text) });
}

test("pasted games get a summary of their pupil, which leads to the viewer and can be saved", async (t) => {
  const { page } = await ui.visitApp(t, browser, "#review");
  await paste(page, [SCHOLARS_MATE, FORK].join("\n"));
  await ui.see(page, "h1", "Summary for Ann: 2 games");
  assert.match(await ui.downloaded(page, ui.link(page, "Save as a page")), /<title>Summary for Ann/);
  assert.match(await ui.downloaded(page, ui.link(page, "Save as PGN")), /Nf6 \$4/);
  await page.getByLabel("Summary for").selectOption("Cid");
  await page.getByRole("link", { name: "2. Re1??" }).first().click();
  await page.reload();
  await ui.see(page, ".caption", "misses the chance to win a queen");
  await ui.button(page, "Analyse").click();
  await ui.see(page, ".engine .move", "Nf6+");
  await ui.link(page, "Review").click();
  await ui.see(page, ".caption", "misses the chance to win a queen");
});

test("a dropped file may be in Russian, and in an old encoding", async (t) => {
  const { page } = await ui.visitApp(t, browser, "#review");
  const text = "{Детский мат, который должен знать каждый} 1. e4 e5 2. Фh5 Кc6 3. Сc4 Кf6 4. Ф:f7Х";
  const windows1251 = [...text].map((sign) => sign.codePointAt(0)).map((code) => (code > 127 ? code - 0x350 : code));
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([new Uint8Array(bytes)], "lesson.txt"));
    return dropped;
  }, windows1251);
  await page.dispatchEvent("textarea", "drop", { dataTransfer });
  await ui.see(page, ".moves", /Детский мат.*Qxf7#/);
});

test("a text that cannot be reviewed, or is too large, is told why", async (t) => {
  const { page } = await ui.visitApp(t, browser, "#review");
  await paste(page, "1. e5 e6");
  await ui.see(page, ".complaint", "1. e5: a pawn cannot go from e2 to e5");
  await choose(page, " ".repeat(5_000_001));
  await ui.see(page, ".complaint", "more than the limit of 5 MB");
});

test("a review shows its progress, is cancelled with what it has, and goes on", async (t) => {
  const { page } = await ui.visitApp(t, browser, "#review");
  await choose(page, [SCHOLARS_MATE, ...Array(400).fill(MANY_MISTAKES)].join("\n"));
  await ui.link(page, "1. Ann – Bob").waitFor();
  await ui.button(page, "Cancel").click();
  await ui.see(page, ".job", /Stopped\. Games ready: \d+ of 401/);
  const share = await page.locator("progress").evaluate((bar) => bar.value);
  assert.ok(share > 0 && share < 1);
  await ui.button(page, "Continue").click();
  await page
    .locator("progress")
    .and(page.locator(`:not([value="${share}"])`))
    .waitFor();
});

test("a position gets live lines, a score bar and an arrow, and a line plays on the board", async (t) => {
  const { page } = await ui.visitApp(t, browser, "#analyse");
  await ui.see(page, ".engine .depth", "depth");
  await paste(page, "6k1/5ppp/8/8/8/8/8/R5K1 w - -");
  await ui.see(page, ".engine .line", /^#11\.\sRa8#$/);
  assert.equal(await page.locator(".engine .line").count(), 3);
  assert.equal(await page.getByRole("meter").getAttribute("aria-valuenow"), "100");
  assert.deepEqual(await ui.arrows(page, "good"), ["a1a8"]);
  await page.locator(".engine .move").first().click();
  await ui.see(page, ".outcome", "White wins by checkmate");
  await paste(page, "6k1/5ppp/8/8/8/8/R5K1 w - -");
  await ui.see(page, ".load .complaint", "a FEN has 8 ranks, and this one has 7");
});

test("variations are added, promoted and deleted, outlast a reload, and are exported with the author's", async (t) => {
  const { page } = await ui.visitApp(t, browser, "#analyse");
  await page.getByLabel("Urok's best lines").uncheck();
  await paste(page, ANNOTATED);
  await page.locator(".moves .move", { hasText: "e4!" }).click();
  await ui.drag(page, "c7", "c5");
  await ui.type(page, "Nf3");
  await ui.see(page, ".variation .move", "Nf3");
  await ui.button(page, "Make main line").click();
  await ui.type(page, "d6");
  await ui.see(page, ".moves [aria-current]", "d6");
  await ui.button(page, "Delete from here").click();
  await page.reload();
  await ui.seePosition(page, "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2");
  const pgn = await ui.downloaded(page, ui.button(page, "Save as PGN"));
  assert.match(pgn, /\[White "Eve"\]/);
  assert.equal(
    pgn.split("\n\n")[1].replaceAll("\n", " ").trim(),
    "{A lesson on the centre.} 1. e4 $1 {Best by test.} ({Quieter is} 1. d4 d5 (1... Nf6 2. c4) 2. c4 $14) " +
      "1... c5 (1... e5 $5 2. Nf3) 2. Nf3 *",
  );
});

test("a position is set up by hand, checked, and analysed", async (t) => {
  const { page } = await ui.visitApp(t, browser, "#analyse");
  await ui.button(page, "Set up a position").click();
  await ui.button(page, "Empty board").click();
  await ui.see(page, ".complaint", "has no king");
  assert.ok(await ui.button(page, "Analyse").isDisabled());
  for (const [man, square] of Object.entries({ "White's king": "h1", "Black's king": "g3", "Black's rook": "a7" })) {
    await page.getByRole("radio", { name: man }).check();
    await ui.cell(page, square).click();
  }
  await page.getByLabel("Move pieces", { exact: true }).check();
  await ui.drag(page, "a7", "a8");
  await page.getByLabel("Black to move").check();
  await ui.see(page, ".fen", "r7/8/8/8/8/6k1/8/7K b - - 0 1");
  await ui.button(page, "Analyse").click();
  await ui.see(page, ".engine .line", "Ra1#");
});

test("an exercise comes from a saved game, and comes back once it is failed", async (t) => {
  const { page, server } = await ui.visitApp(t, browser, "#practise");
  await ui.see(page, ".none-yet", "Exercises come from the mistakes in your own games");
  server.addGame("missed", MISSED_MATE);
  await page.reload();
  await ui.see(page, ".task", "White to move");
  await ui.drag(page, "h5", "h7");
  await ui.see(page, ".remark", "Not this: 4. Qxh7??");
  await ui.button(page, "Try again").click();
  await ui.button(page, "Hint").click();
  await ui.see(page, ".remark", "There is a mate in 1.");
  await ui.type(page, "Qxf7");
  await ui.see(page, ".speech", /Right!.*The game went 4\. a3.*will come back/s);
  await server.kill();

  const restarted = await ui.serve({ data: server.data });
  t.after(restarted.kill);
  await page.goto(`${restarted.address}#practise`);
  await ui.see(page, ".has-come-back", "This one has been hard before.");
  await ui.tap(page, "h5", "f7");
  await ui.button(page, "Next").click();
  await ui.see(page, ".all-done", "That is all for now.");
  await ui.see(page, "[data-count=later]", "1");
});

test("the mistakes of a reviewed game are practised, and a solution draws its motif", async (t) => {
  const { page } = await ui.visitApp(t, browser, "#review");
  await paste(page, FORK);
  await page.getByLabel("Look for the mistakes of").selectOption("White");
  await ui.button(page, "Practise the mistakes").click();
  await ui.button(page, "Show the answer").click();
  await ui.see(page, ".remark", "Nf6+ forks");
  assert.deepEqual(await ui.arrows(page, "motif"), ["f6e8", "f6h5"]);
});
