// Setting up a position. Any men may stand anywhere, and the server says whether that is chess.

/** @import { Frame, Man, Square } from "../../review/page/types.js" */
/** @import { Screen } from "./types.js" */
import { Board, menOf, SQUARES } from "../../review/page/board.js";
import { bindActions, buttonFor, clone, find, setText } from "../../review/page/dom.js";
import { Hand } from "./hand.js";
import { complainIn } from "./messages.js";
import { ask } from "./server.js";

const USUAL_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const EMPTY_BOARD = "8/8/8/8/8/8/8/8 w - - 0 1";

/** @type {Screen} The path may hold the position to begin with. */
export function editorScreen(stage, [fen]) {
  new Editor(stage).load(fen ? decodeURIComponent(fen) : USUAL_START);
}

class Editor {
  #screen = clone("editor");
  #form = find(this.#screen, "form", HTMLFormElement);
  #board = new Board(find(this.#screen, ".board-slot"));
  #hand = new Hand(this.#board, {
    canLift: (square) => this.#value("tool") === "move" && this.#board.men.has(square),
    targets: () => [],
    put: (from, to) => this.#move(from, to),
    touch: (square) => this.#paint(square),
  });
  /** @type {Map<Square, Man>} */
  #men = new Map();
  /** As the server has it, once it has accepted it. */
  #checkedFen = "";
  #checking = new AbortController();

  /** @param {HTMLElement} stage */
  constructor(stage) {
    const fen = () => encodeURIComponent(this.#checkedFen);
    bindActions(this.#screen, {
      empty: () => this.load(EMPTY_BOARD),
      usual: () => this.load(USUAL_START),
      flip: () => this.#board.flip(),
      analyse: () => location.assign(`#analyse/fen/${fen()}`),
      play: () => location.assign(`#play/${fen()}`),
    });
    this.#form.addEventListener("change", () => this.#update());
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    stage.append(this.#screen);
  }

  /** @param {string} fen */
  load(fen) {
    const [, turn = "w", castling = ""] = fen.split(" ");
    this.#men = menOf(fen);
    for (const box of this.#form.querySelectorAll("input")) {
      if (box.name === "turn") box.checked = box.value === turn;
      if (box.name === "castling") box.checked = castling.includes(box.value);
    }
    this.#update();
  }

  /**
   * @param {Square} from
   * @param {Square | undefined} to
   */
  #move(from, to) {
    const man = this.#men.get(from);
    this.#men.delete(from);
    if (to && man) this.#men.set(to, man);
    this.#update();
  }

  /** @param {Square} square */
  #paint(square) {
    const tool = this.#value("tool");
    if (tool === "move") return;
    if (tool === "remove" || this.#men.get(square) === tool) this.#men.delete(square);
    else this.#men.set(square, tool);
    this.#update();
  }

  async #update() {
    const fen = this.#fen();
    this.#hand.letGo();
    this.#board.show({ fen, turn: "white" });
    history.replaceState(null, "", `#analyse/edit/${encodeURIComponent(fen)}`);
    this.#checking.abort();
    this.#checking = new AbortController();
    const request = ask("position", { body: { fen }, signal: this.#checking.signal });
    /** @type {Frame | undefined} */
    const position = await complainIn(find(this.#screen, ".complaint"), request);
    this.#checkedFen = position?.fen ?? "";
    setText(find(this.#screen, ".fen"), position?.fen ?? fen);
    for (const action of ["analyse", "play"]) buttonFor(this.#screen, action).disabled = !position;
  }

  #fen() {
    const letters = SQUARES.map((square) => this.#men.get(square) ?? " ").join("");
    const ranks = letters.replace(/.{8}(?!$)/g, "$&/").replace(/ +/g, (gap) => String(gap.length));
    return `${ranks} ${this.#value("turn")} ${this.#value("castling") || "-"} - 0 1`;
  }

  /**
   * The values of the checked boxes with this name, in a row.
   * @param {string} name
   */
  #value(name) {
    return new FormData(this.#form).getAll(name).join("");
  }
}
