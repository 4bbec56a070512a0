// A game against Urok. The server holds the game, and each of its messages is the whole of it.

/** @import { Place } from "../../review/page/types.js" */
/** @import { Choice, Screen, Table } from "./types.js" */
import { Board, opposite } from "../../review/page/board.js";
import { announce, bindActions, buttonFor, clone, find, setText } from "../../review/page/dom.js";
import { MoveList } from "../../review/page/move-list.js";
import { offerSteps } from "../../review/page/steps.js";
import { isConfirmed, showPhase } from "./messages.js";
import { MoveEntry } from "./move-entry.js";
import { PlayerBar } from "./player-bar.js";
import { reviewSavedGames } from "./review.js";
import { addressOf, connect } from "./server.js";

/** @type {Choice | undefined} It was made before the game had a screen. */
let waitingMove;

/**
 * @param {string} name
 * @param {Choice} [firstMove]
 */
export function openGame(name, firstMove) {
  waitingMove = firstMove;
  location.hash = `play/game/${name}`;
}

/** @type {Screen} */
export function playScreen(stage, [name], signal) {
  /** @type {Play | undefined} */
  let play;
  let firstMove = waitingMove;
  waitingMove = undefined;
  const send = connect(addressOf(`games/${name}/table`), signal, (/** @type {Table} */ table) => {
    play ??= new Play(stage, { name, table, send, signal });
    play.update(table);
    if (firstMove) play.move(firstMove, false);
    firstMove = undefined;
  });
}

class Play {
  #screen = clone("play");
  #board = new Board(find(this.#screen, ".board-slot"));
  #moves = new MoveList(find(this.#screen, ".moves"), (place) => this.#look(place));
  #remark = find(this.#screen, ".remark");
  #entry = new MoveEntry(this.#board, {
    onMove: (choice, slides) => this.move(choice, slides),
    complaint: this.#remark,
    fieldSlot: find(this.#screen, ".typed-move-slot"),
  });
  #bars;
  #send;
  #table;
  #toldAt = 0;
  /** @type {Place} The move on the board, which may be an earlier one. */
  #place = 0;

  /**
   * @param {HTMLElement} stage
   * @param {{name: string, table: Table, send: (order: object) => void, signal: AbortSignal}} game
   */
  constructor(stage, { name, table, send, signal }) {
    const screen = this.#screen;
    this.#send = send;
    this.#table = table;
    this.#bars = [".near-bar", ".far-bar"].map((slot) => new PlayerBar(find(screen, slot), signal));
    this.#board.turnTo(table.player);
    const steps = {
      first: () => this.#look(0),
      back: () => this.#look(this.#place - 1),
      forward: () => this.#look(this.#place + 1),
      last: () => this.#look(this.#present),
    };
    offerSteps(find(screen, ".steps-slot"), steps, signal);
    bindActions(screen, {
      hint: () => send({ kind: "hint" }),
      threat: () => send({ kind: "threat" }),
      "take-back": () => send({ kind: "takeBack" }),
      draw: () => send({ kind: "offerDraw" }),
      resign: async () => (await isConfirmed(screen, "resign")) && send({ kind: "resign" }),
      heed: () => this.#answerWarning("takeBack"),
      "play-on": () => this.#answerWarning("playOn"),
      review: () => reviewSavedGames([name]),
      present: steps.last,
      flip: () => this.#flip(),
    });
    stage.append(screen);
  }

  /** @param {Table} table */
  update(table) {
    const earlier = this.#table;
    this.#table = table;
    this.#toldAt = performance.now();
    const latest = table.nodes[this.#present];
    if (table.nodes.length > earlier.nodes.length || table.phase !== earlier.phase) {
      announce([latest.move?.spoken, table.status].filter(Boolean).join(" "));
    }
    showPhase(this.#screen, table.phase);
    setText(find(this.#screen, ".status"), table.status);
    setText(this.#remark, table.remark?.text);
    setText(find(this.#screen, ".unsaved"), table.unsaved);
    this.#moves.fill(table.nodes);
    this.#showBars();
    this.#enableButtons();
    this.#look(this.#present);
  }

  /**
   * Shows the move at once. The server's next message confirms it.
   * @param {Choice} choice
   * @param {boolean} slides
   */
  move(choice, slides) {
    this.#entry.offer(null);
    this.#board.show(choice, { slides });
    this.#send({ kind: "move", uci: choice.move.uci, ply: this.#present });
  }

  get #present() {
    return this.#table.nodes.length - 1;
  }

  /** @param {Place} place */
  #look(place) {
    const { nodes, offer, remark } = this.#table;
    this.#place = Math.max(0, Math.min(place, this.#present));
    const isPresent = this.#place === this.#present;
    this.#board.show(nodes[this.#place], { drawing: isPresent ? remark?.drawing : [] });
    this.#entry.offer(isPresent ? offer : null);
    this.#moves.mark(this.#place);
    buttonFor(this.#screen, "present").hidden = isPresent;
    if (!isPresent) announce(nodes[this.#place].move?.spoken ?? "");
  }

  /** @param {string} kind */
  #answerWarning(kind) {
    this.#send({ kind });
    this.#entry.focus();
  }

  #flip() {
    this.#board.flip();
    this.#showBars();
  }

  #showBars() {
    const near = this.#table[this.#board.side];
    const far = this.#table[opposite(this.#board.side)];
    this.#bars[0].show(near, far, this.#toldAt);
    this.#bars[1].show(far, near, this.#toldAt);
  }

  #enableButtons() {
    const { phase } = this.#table;
    for (const action of ["hint", "threat", "draw"]) buttonFor(this.#screen, action).disabled = phase !== "moving";
    buttonFor(this.#screen, "resign").disabled = phase === "over";
    buttonFor(this.#screen, "review").disabled = this.#present === 0;
  }
}
