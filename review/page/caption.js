// What a review says of one move of the game. Its lines and motifs lead onto the board.

/** @import { Place, ReviewedGame, Verdict } from "./types.js" */
import { element, find, setText } from "./dom.js";
import { authorsMarks, lineButtons, markCurrent, numbered, prose } from "./move-list.js";

export class Caption {
  #card;
  #game;
  #onPick;
  /** @type {Place | undefined} */
  #subject;

  /**
   * @param {HTMLElement} card
   * @param {ReviewedGame} game
   * @param {(place: Place) => void} onPick
   */
  constructor(card, game, onPick) {
    this.#card = card;
    this.#game = game;
    this.#onPick = onPick;
  }

  /**
   * @param {Place} subject The move to tell of.
   * @param {Place} current The move on the board, which may be in one of the subject's lines.
   */
  show(subject, current) {
    if (subject !== this.#subject) this.#tellOf(subject);
    markCurrent(this.#card, current);
  }

  /** @param {Place} subject */
  #tellOf(subject) {
    this.#subject = subject;
    const { nodes, scores, verdicts } = this.#game;
    const node = nodes[subject];
    const verdict = verdicts[subject];
    const card = this.#card;
    card.dataset.mark = verdict?.mark ?? "";
    find(card, ".start").hidden = Boolean(node.move);
    setText(find(card, ".label"), node.move && numbered(node, true) + (verdict?.sign ?? authorsMarks(node)));
    setText(find(card, ".remark"), verdict?.text);
    setText(find(card, ".score"), scores[subject]?.text);
    setText(find(card, ".comment"), prose([...(node.preface ?? []), ...(node.comments ?? [])]));
    this.#showLine(find(card, ".refutation"), verdict?.refutation ?? [], "");
    this.#showLine(find(card, ".better"), verdict?.better ?? [], `(${verdict?.betterScore.text})`);
    find(card, ".lessons").replaceChildren(...(verdict?.lessons ?? []).map((lesson) => this.#lesson(lesson)));
  }

  /**
   * @param {HTMLElement} paragraph
   * @param {Place[]} line
   * @param {string} score
   */
  #showLine(paragraph, line, score) {
    paragraph.hidden = line.length === 0;
    const moves = lineButtons(this.#game.nodes, line, this.#onPick);
    find(paragraph, ".line").replaceChildren(...moves, " ", element("span", "faint", score));
  }

  /** @param {Verdict["lessons"][number]} lesson */
  #lesson({ text, place }) {
    if (place === undefined) return element("p", "lesson", text);
    const button = element("button", "lesson", text);
    button.addEventListener("click", () => this.#onPick(place));
    return button;
  }
}
