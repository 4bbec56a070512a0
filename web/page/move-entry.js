// Turns a drag, two taps or a typed text into one of the moves that the server offers. For anything else it gets the rule.

/** @import { Board } from "../../review/page/board.js" */
/** @import { Frame, Square } from "../../review/page/types.js" */
/** @import { Choice, Offer } from "./types.js" */
import { sideOf } from "../../review/page/board.js";
import { clone, find } from "../../review/page/dom.js";
import { Hand } from "./hand.js";
import { answerTo, complainIn } from "./messages.js";
import { ask } from "./server.js";

/**
 * @typedef {object} Hooks
 * @property {(choice: Choice, slides: boolean) => unknown} onMove A man that was dragged there need not slide.
 * @property {HTMLElement} complaint Where a broken rule is told.
 * @property {HTMLElement} [fieldSlot] The element that the field for typed moves takes the place of.
 */

export class MoveEntry {
  #board;
  #hand;
  #hooks;
  /** @type {HTMLInputElement | undefined} */
  #field;
  /** @type {Offer | null} */
  #offer = null;

  /**
   * @param {Board} board
   * @param {Hooks} hooks
   */
  constructor(board, hooks) {
    this.#board = board;
    this.#hooks = hooks;
    this.#hand = new Hand(board, {
      canLift: (square) => this.#canLift(square),
      targets: (from) => this.#choicesFrom(from).flatMap((choice) => choice.targets),
      put: (from, to, wasDragged) => to && this.#put(from, to, wasDragged),
    });
    if (hooks.fieldSlot) this.#addField(hooks.fieldSlot);
  }

  /** @param {Offer | null} offer `null` while no move may be made. */
  offer(offer) {
    const isSamePosition = offer?.fen === this.#offer?.fen;
    this.#offer = offer;
    if (!isSamePosition) this.#hand.letGo();
  }

  /** Takes the keyboard back from a button that has gone. */
  focus() {
    if (matchMedia("(pointer: fine)").matches) this.#field?.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} slot */
  #addField(slot) {
    const form = clone("typed-move");
    const field = find(form, "input", HTMLInputElement);
    this.#field = field;
    slot.replaceWith(form);
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (await this.#askAbout({ text: field.value })) field.value = "";
      else field.select();
    });
  }

  /** @param {Square} square */
  #canLift(square) {
    const man = this.#board.men.get(square);
    return man !== undefined && sideOf(man) === this.#offer?.turn;
  }

  /** @param {Square} from */
  #choicesFrom(from) {
    return this.#offer?.choices.filter((choice) => choice.move.squares[0] === from) ?? [];
  }

  /**
   * @param {Square} from
   * @param {Square} to
   * @param {boolean} wasDragged
   */
  async #put(from, to, wasDragged) {
    const choices = this.#choicesFrom(from).filter((choice) => choice.targets.includes(to));
    if (choices.length === 0) return this.#askAbout({ from, to });
    return this.#make(choices.length === 1 ? choices[0] : await this.#askForPiece(choices), !wasDragged);
  }

  /** @param {Choice[]} promotions */
  async #askForPiece(promotions) {
    const dialog = find(document, "#promotion", HTMLDialogElement);
    for (const man of dialog.querySelectorAll("use")) man.setAttribute("class", `man ${this.#offer?.turn}`);
    const letter = await answerTo(dialog);
    return promotions.find((choice) => choice.promotion === letter);
  }

  /** @param {{text: string} | {from: Square, to: Square}} gesture */
  async #askAbout(gesture) {
    if (!this.#offer) return false;
    const question = { fen: this.#offer.fen, ...gesture };
    /** @type {Frame | undefined} */
    const meant = await complainIn(this.#hooks.complaint, ask("move", { body: question }));
    return this.#make(meant, true);
  }

  /**
   * The offer may have changed while the person or the server was asked.
   * @param {Frame | undefined} meant
   * @param {boolean} slides
   */
  #make(meant, slides) {
    const choice = this.#offer?.choices.find(({ fen }) => fen === meant?.fen);
    if (!choice) return false;
    this.offer(null);
    this.#hooks.complaint.hidden = true;
    this.#hooks.onMove(choice, slides);
    return true;
  }
}
