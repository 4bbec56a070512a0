// Every screen, in every language, at the narrowest width.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { MISSED_MATE } from "./games.js";
import * as ui from "./harness.js";

const browser = await ui.launchBrowser();
after(() => browser.close());

/** Each address, and something that shows once its screen is whole. */
const SCREENS = {
  play: ".resume",
  "play/game/missed": ".moves .move",
  review: "textarea",
  "review/1": ".summary",
  "review/1/game-1/7": ".better .move",
  "analyse/game/missed": ".engine .move",
  "analyse/edit": ".fen",
  practise: ".task",
  games: ".saved-game",
};

for (const [locale, colorScheme, tab] of [
  ["en", "light", "My games"],
  ["ru", "dark", "Мои партии"],
  ["cs", "light", "Moje partie"],
]) {
  test(`every screen fits a phone, and names its controls, in ${locale} and ${colorScheme}`, async (t) => {
    const { page, server } = await ui.visitApp(t, browser, "", { ...ui.PHONE, locale, colorScheme });
    server.addGame("missed", MISSED_MATE);
    await ui.link(page, tab).click();
    await page.locator("[data-action=review-all]").click();
    await page.locator(".viewer").waitFor();
    for (const [address, selector] of Object.entries(SCREENS)) {
      await page.goto(`${server.address}#${address}`);
      await ui.see(page, `main ${selector}`, /^/);
      await ui.assertFitsTheWidth(page);
      const outline = await page.locator("body").ariaSnapshot();
      assert.doesNotMatch(outline, /- (button|link|textbox|combobox|radio|checkbox|slider|meter)(:| \[|$)/m, address);
    }
  });
}

test("a language that is picked holds for the words and the moves, after a reload too", async (t) => {
  const { page, server } = await ui.visitApp(t, browser);
  server.addGame("missed", MISSED_MATE);
  await page.goto(`${server.address}#play/game/missed`);
  await page.getByLabel("Language").selectOption("Čeština");
  await ui.see(page, ".status", "Jste na tahu");
  await page.reload();
  await ui.see(page, ".moves", "Dh5");
});
