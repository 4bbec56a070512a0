// A server that is killed in the middle of many games.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import * as ui from "./harness.js";

const browser = await ui.launchBrowser();
after(() => browser.close());

const GAMES = 100;

/**
 * Runs in the page. It plays in all the games at once, and notes in `seen` each move that the server has confirmed.
 * It is done once every game has so many more moves, and plays on after that.
 */
async function playInAll({ names, moreMoves }) {
  window.seen = {};
  window.found = {};
  const play = (name, resolve) => {
    const socket = new WebSocket(new URL(`api/games/${name}/table`, location.href).href.replace("http", "ws"));
    socket.onmessage = ({ data }) => {
      const { nodes, offer, phase } = JSON.parse(data);
      const moves = nodes.slice(1).map((node) => node.move.uci);
      window.found[name] ??= moves;
      window.seen[name] = moves;
      if (moves.length >= window.found[name].length + moreMoves || phase === "over") resolve();
      const choice = offer?.choices[(7 * moves.length) % offer.choices.length];
      if (choice) socket.send(JSON.stringify({ kind: "move", uci: choice.move.uci, ply: moves.length }));
    };
  };
  await Promise.all(names.map((name) => new Promise((resolve) => play(name, resolve))));
}

test(`each of ${GAMES} games goes on from its last move after kill -9`, async (t) => {
  const { page, server } = await ui.visitApp(t, browser, "#review");
  const names = Array.from({ length: GAMES }, (_, number) => `game-${number}`);
  for (const name of names) server.addGame(name, '[UrokSide "Black"]\n[UrokElo "400"]\n\n*\n');
  await page.evaluate(playInAll, { names, moreMoves: 3 });
  await server.kill();
  const seen = await page.evaluate(() => window.seen);

  const restarted = await ui.serve({ data: server.data });
  t.after(restarted.kill);
  await page.goto(`${restarted.address}#review`);
  await page.evaluate(playInAll, { names, moreMoves: 1 });
  const found = await page.evaluate(() => window.found);
  for (const name of names) assert.deepEqual(found[name].slice(0, seen[name].length), seen[name], name);
});
