// The page that `urok review` writes. The address says which game is open, so the back button leads to the index.

/** @import { ReviewedGame } from "./types.js" */
import { find } from "./dom.js";
import { readAddress, Viewer } from "./viewer.js";

/** @type {ReviewedGame[]} */
const games = JSON.parse(find(document, "#games").textContent);
const index = document.getElementById("index");
const stage = find(document, "#game");
let openViewer = new AbortController();

function followAddress() {
  openViewer.abort();
  openViewer = new AbortController();
  const asked = readAddress(location.hash.slice(1));
  const fallback = index ? undefined : readAddress("game-1");
  const address = asked && games[asked.game - 1] ? asked : fallback;
  if (index) index.hidden = Boolean(address);
  stage.replaceChildren();
  if (!address) return;
  const indexLink = index ? "#index" : undefined;
  new Viewer(stage, games[address.game - 1], { address, linkPrefix: "#", indexLink, signal: openViewer.signal });
  scrollTo(0, 0);
}

addEventListener("hashchange", followAddress);
followAddress();
