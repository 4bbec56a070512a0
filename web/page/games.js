// The saved games, with the one that was last played in first.

/** @import { SavedGame, Screen, SoundGame } from "./types.js" */
import { Board } from "../../review/page/board.js";
import { bindActions, buttonFor, clone, element, find, setText } from "../../review/page/dom.js";
import { isConfirmed } from "./messages.js";
import { reviewSavedGames } from "./review.js";
import { addressOf, ask } from "./server.js";

/** Each has a board to draw. */
const GAMES_AT_A_TIME = 20;

/** @type {Screen} */
export async function gamesScreen(stage, _, signal) {
  /** @type {{folder: string, games: SavedGame[]}} */
  const { folder, games } = await ask("games", { signal });
  const screen = clone("games");
  const list = find(screen, "ul");
  const soundNames = new Set(games.filter((game) => !("fault" in game)).map((game) => game.name));
  const update = () => {
    buttonFor(screen, "more").hidden = games.length === 0;
    buttonFor(screen, "review-all").hidden = soundNames.size === 0;
    find(screen, ".none-yet").hidden = list.children.length + games.length > 0;
  };
  /** @param {string} name */
  const forget = (name) => {
    soundNames.delete(name);
    update();
  };
  const showMore = () => {
    const next = games.splice(0, GAMES_AT_A_TIME);
    list.append(...next.map((game) => ("fault" in game ? element("li", "alert", game.fault) : gameCard(game, forget))));
    update();
  };
  bindActions(screen, { more: showMore, "review-all": () => reviewSavedGames([...soundNames]) });
  setText(find(screen, ".folder"), folder);
  showMore();
  stage.append(screen);
}

/**
 * @param {SoundGame} game
 * @param {(name: string) => void} onDeleted
 */
function gameCard({ name, title, details, status, isOver, player, frame }, onDeleted) {
  const card = clone("saved-game");
  const link = (/** @type {string} */ selector) => find(card, selector, HTMLAnchorElement);
  const board = new Board(find(card, ".board-slot"));
  board.side = player;
  board.show(frame);
  setText(link(".title"), title);
  setText(find(card, ".details"), details);
  setText(find(card, ".status"), status);
  for (const selector of [".picture", ".title", ".resume"]) link(selector).href = `#play/game/${name}`;
  link(".resume").hidden = isOver;
  link(".to-analysis").href = `#analyse/game/${name}`;
  link(".as-pgn").href = addressOf(`games/${name}/pgn`).href;
  bindActions(card, {
    review: () => reviewSavedGames([name]),
    delete: async () => {
      if (!(await isConfirmed(card, "delete"))) return;
      await ask(`games/${name}`, { method: "DELETE" });
      card.remove();
      onDeleted(name);
    },
  });
  return card;
}
