// The engine's best lines as the search deepens, and the bar that shows who is better.

/** @import { Frame, Score, Shape } from "../../review/page/types.js" */
/** @import { EngineLine, Findings } from "./types.js" */
import { element, find, setText } from "../../review/page/dom.js";
import { numbered } from "../../review/page/move-list.js";

/** A second move gets an arrow if it gives up no more of the winning chances, out of 100. */
const NEARLY_AS_GOOD = 5;

export class EngineLines {
  #card;
  #list;
  #bar;
  /** @type {EngineLine[]} */
  #lines = [];

  /**
   * @param {HTMLElement} screen
   * @param {(frames: Frame[]) => void} onPick Gets a line up to the move that was clicked.
   */
  constructor(screen, onPick) {
    this.#card = find(screen, ".engine");
    this.#list = find(this.#card, ".lines");
    this.#bar = find(screen, ".score-bar");
    this.#list.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      const frames = this.#lines[Number(target.dataset.line)]?.frames;
      if (frames) onPick(frames.slice(0, Number(target.dataset.ply) + 1));
    });
  }

  /** The old lines stay, faded, until there are new ones, so that the panel does not jump. */
  outdate() {
    this.#lines = [];
    this.#list.ariaBusy = "true";
  }

  /** @param {Pick<Findings, "depth" | "lines">} findings */
  show({ depth, lines }) {
    this.#lines = lines;
    this.#list.ariaBusy = "false";
    setText(find(this.#card, ".depth"), depth);
    for (const [index, row] of resize(this.#list, lines.length, () => element("p", "line")).entries()) {
      this.#fillRow(row, index);
    }
    this.showScore(lines[0]?.score);
  }

  /** @param {Score | undefined} score */
  showScore(score) {
    const chances = score?.chances ?? 50;
    Object.assign(this.#bar, { ariaValueNow: String(chances), title: score?.text ?? "" });
    find(this.#bar, "div").style.height = `${chances}%`;
  }

  /** @returns {Shape[]} */
  get arrows() {
    const [best] = this.#lines;
    const good = this.#lines.filter(({ score }) => Math.abs(score.chances - best.score.chances) <= NEARLY_AS_GOOD);
    return good.flatMap((line) => {
      const [from, to] = line.frames[0]?.move?.squares ?? [];
      return from ? [{ from, to, ink: line === best ? "good" : "second" }] : [];
    });
  }

  /**
   * @param {HTMLElement} row
   * @param {number} index
   */
  #fillRow(row, index) {
    const { score, frames } = this.#lines[index];
    const make = (/** @type {number} */ cell) => (cell ? element("button", "move") : element("b", "score"));
    const [scoreCell, ...buttons] = resize(row, 1 + frames.length, make);
    scoreCell.textContent = score.text;
    for (const [ply, button] of buttons.entries()) {
      Object.assign(button, { textContent: numbered(frames[ply], ply === 0), tabIndex: ply ? -1 : 0 });
      Object.assign(button.dataset, { line: index, ply });
    }
  }
}

/**
 * Gives an element so many children. Those that it has stay, and so do the focus and a click that is under way.
 * @param {HTMLElement} parent
 * @param {number} count
 * @param {(index: number) => HTMLElement} make
 */
function resize(parent, count, make) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
  return /** @type {HTMLElement[]} */ ([...parent.children]);
}
