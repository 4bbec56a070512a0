// The page's frame: which screen the address names, and the language.

/** @import { Screen } from "./types.js" */
import { find } from "../../review/page/dom.js";
import { analyseScreen } from "./analyse.js";
import { editorScreen } from "./editor.js";
import { gamesScreen } from "./games.js";
import { clearTrouble, showUncaughtTroubles } from "./messages.js";
import { newGameScreen } from "./new-game.js";
import { playScreen } from "./play.js";
import { practiseScreen } from "./practise.js";
import { reviewFormScreen, reviewScreen } from "./review.js";

const YEAR_IN_SECONDS = 365 * 24 * 60 * 60;

/** @type {[string, Screen][]} The first whose name starts the address is shown. */
const SCREENS = [
  ["play/game/", playScreen],
  ["play", newGameScreen],
  ["review/", reviewScreen],
  ["review", reviewFormScreen],
  ["analyse/edit", editorScreen],
  ["analyse", analyseScreen],
  ["practise", practiseScreen],
  ["games", gamesScreen],
];

const stage = find(document, "main");
const appName = document.title;
let openScreen = new AbortController();

async function followAddress() {
  const address = location.hash.slice(1);
  const [name, screen] = SCREENS.find(([name]) => address.startsWith(name)) ?? ["play", newGameScreen];
  openScreen.abort();
  openScreen = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  clearTrouble();
  markTab(name.split("/")[0]);
  stage.replaceChildren();
  scrollTo(0, 0);
  const path = address.slice(name.length).split("/").filter(Boolean);
  await screen(stage, path, openScreen.signal);
}

/** @param {string} name */
function markTab(name) {
  document.querySelector(".top [aria-current]")?.removeAttribute("aria-current");
  const tab = find(document, `.top [data-screen="${name}"]`);
  tab.setAttribute("aria-current", "page");
  document.title = `${tab.textContent} · ${appName}`;
}

/**
 * Play and Review lead back to the game or the review that was left for another screen.
 * @param {HashChangeEvent} event
 */
function rememberPlace({ oldURL, newURL }) {
  const left = new URL(oldURL).hash;
  for (const name of ["play", "review"]) {
    const tab = find(document, `.top [data-screen="${name}"]`);
    if (new URL(newURL).hash.startsWith(`#${name}`)) tab.setAttribute("href", `#${name}`);
    else if (left.startsWith(`#${name}/`)) tab.setAttribute("href", left);
  }
}

showUncaughtTroubles();
addEventListener("hashchange", (event) => {
  rememberPlace(event);
  stage.focus({ preventScroll: true });
  followAddress();
});
const languages = find(document, "#language", HTMLSelectElement);
languages.addEventListener("change", () => {
  // biome-ignore lint/suspicious/noDocumentCookie: older browsers have no cookie store.
  document.cookie = `urok-language=${languages.value}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=strict`;
  location.reload();
});
followAddress();
