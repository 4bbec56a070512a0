// Picking men up and putting them down: by dragging, by two taps, or with the keys. It knows no rules.

/** @import { Board } from "../../review/page/board.js" */
/** @import { Square } from "../../review/page/types.js" */
import { clone, element } from "../../review/page/dom.js";

/**
 * @typedef {object} Grip
 * @property {(square: Square) => boolean} canLift
 * @property {(from: Square) => Square[]} targets The squares to point out.
 * @property {(from: Square, to: Square | undefined, wasDragged: boolean) => unknown} put `to` is missing off the board.
 * @property {(square: Square) => unknown} [touch] A square is chosen with no man in hand.
 */

/** @type {Partial<Record<string, [number, number]>>} In rows down and columns to the right. */
const ARROW_KEYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** The cell of the king's pawn, where the keys start. */
const FIRST_CELL = 52;

export class Hand {
  #board;
  #grip;
  #grid = clone("hand");
  #names = new Map([...this.#grid.querySelectorAll("data")].map((name) => [name.value, name.textContent]));
  /** @type {HTMLElement[]} As they are seen, row by row from the top left. */
  #cells = Array.from({ length: 64 }, () => Object.assign(element("div", ""), { role: "gridcell", tabIndex: -1 }));
  /** @type {Square | undefined} */
  #held;
  /** @type {{wasHeld: boolean} | undefined} While a pointer is down on the held man. */
  #drag;

  /**
   * @param {Board} board
   * @param {Grip} grip
   */
  constructor(board, grip) {
    this.#board = board;
    this.#grip = grip;
    const row = (/** @type {number} */ index) => element("div", "", ...this.#cells.slice(8 * index, 8 * index + 8));
    const grid = this.#grid;
    grid.replaceChildren(...Array.from({ length: 8 }, (_, index) => Object.assign(row(index), { role: "row" })));
    this.#cells[FIRST_CELL].tabIndex = 0;
    grid.addEventListener("pointerdown", (event) => this.#press(event));
    grid.addEventListener("pointermove", (event) => this.#carry(event));
    grid.addEventListener("pointerup", (event) => this.#release(event));
    grid.addEventListener("pointercancel", () => this.letGo());
    grid.addEventListener("keydown", (event) => this.#type(event));
    // After a click, the arrow keys still step through the moves.
    grid.addEventListener("mousedown", (event) => event.preventDefault());
    // The click that follows a touch would land on the dialog that the touch has opened.
    grid.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    board.element.append(grid);
    board.onDraw = () => this.refresh();
    this.refresh();
  }

  letGo() {
    this.#endDrag();
    this.#held = undefined;
    this.refresh();
  }

  /** Brings the cells up to date with the board, and with what may be lifted. */
  refresh() {
    const targets = this.#held ? this.#grip.targets(this.#held) : [];
    this.#board.squares.forEach((square, index) => {
      const cell = this.#cells[index];
      const man = this.#board.men.get(square);
      cell.dataset.square = square;
      cell.ariaLabel = man ? `${square}, ${this.#names.get(man)}` : square;
      cell.ariaSelected = String(square === this.#held);
      cell.classList.toggle("liftable", this.#grip.canLift(square));
      cell.classList.toggle("target", targets.includes(square));
      cell.classList.toggle("occupied", Boolean(man));
    });
  }

  /**
   * A tap or the Enter key. It tells whether the square's man is now in hand.
   * @param {Square} square
   */
  #choose(square) {
    const held = this.#held;
    const canLift = this.#grip.canLift(square);
    if (held && held !== square && (!canLift || this.#grip.targets(held).includes(square))) {
      this.letGo();
      this.#grip.put(held, square, false);
    } else if (canLift) {
      this.#held = square;
      this.refresh();
    } else {
      this.#grip.touch?.(square);
    }
    return this.#held === square;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const square = this.#squareAt(event);
    if (event.button !== 0 || !event.isPrimary || !square) return this.letGo();
    const wasHeld = square === this.#held;
    if (!this.#choose(square)) return;
    this.#drag = { wasHeld };
    this.#grid.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #carry({ clientX, clientY }) {
    if (!this.#drag || !this.#held) return;
    const home = this.#cells[this.#board.squares.indexOf(this.#held)].getBoundingClientRect();
    this.#board.carry(this.#held, (clientX - home.left) / home.width - 0.5, (clientY - home.top) / home.height - 0.5);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const from = this.#held;
    const to = this.#squareAt(event);
    if (!this.#drag || !from) return;
    if (to === from && !this.#drag.wasHeld) return this.#endDrag();
    this.letGo();
    if (to !== from) this.#grip.put(from, to, true);
  }

  #endDrag() {
    if (this.#drag && this.#held) this.#board.carry(this.#held, 0, 0);
    this.#drag = undefined;
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const index = this.#cells.indexOf(/** @type {HTMLElement} */ (event.target));
    const square = this.#board.squares[index];
    const arrow = ARROW_KEYS[event.key];
    const isChoice = event.key === "Enter" || event.key === " ";
    if (arrow) this.#moveFocus(index, arrow);
    else if (event.key === "Escape" || (isChoice && square === this.#held)) this.letGo();
    else if (isChoice) this.#choose(square);
    else return;
    event.preventDefault();
  }

  /**
   * @param {number} index
   * @param {[number, number]} arrow
   */
  #moveFocus(index, [down, right]) {
    const onBoard = (/** @type {number} */ line) => Math.max(0, Math.min(7, line));
    const next = this.#cells[8 * onBoard(Math.floor(index / 8) + down) + onBoard((index % 8) + right)];
    for (const cell of this.#cells) cell.tabIndex = cell === next ? 0 : -1;
    next.focus();
  }

  /**
   * @param {PointerEvent} event
   * @returns {Square | undefined}
   */
  #squareAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#grid.getBoundingClientRect();
    const column = Math.floor((8 * (clientX - left)) / width);
    const row = Math.floor((8 * (clientY - top)) / height);
    return [column, row].every((line) => line >= 0 && line < 8) ? this.#board.squares[8 * row + column] : undefined;
  }
}
