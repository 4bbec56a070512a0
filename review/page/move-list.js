// The moves of a tree: the main line in two columns, broken by its comments and variations.

/** @import { Badge, Frame, Place, TreeNode } from "./types.js" */
import { element } from "./dom.js";

/**
 * Comments as one text, without commands such as `[%clk 0:04:51]`, which are for programs.
 * @param {string[]} [comments]
 */
export function prose(comments = []) {
  return comments
    .join(" ")
    .replace(/\[%[^\]]*\]/g, "")
    .trim();
}

/**
 * The marks that a game's author gave a move. Few fonts have the two signs for a slight edge.
 * @param {TreeNode} node
 */
export function authorsMarks({ marks = [] }) {
  return marks
    .join(" ")
    .replace("⩲", "+=")
    .replace("⩱", "=+")
    .replace(/^[^!?]/, "\u00a0$&");
}

/**
 * The place of the last move of the line that goes through `place`.
 * @param {TreeNode[]} nodes
 * @param {Place} place
 */
export function endOfLine(nodes, place) {
  let end = place;
  while (nodes[end].children.length) end = nodes[end].children[0];
  return end;
}

/**
 * A move in running text, where Black's has a number only if it opens the text.
 * @param {Frame} frame
 * @param {boolean} opens
 */
export function numbered({ move, turn }, opens) {
  return opens || turn === "black" ? `${move?.number}\u00a0${move?.text}` : `${move?.text}`;
}

/**
 * A line of play as running text, with a button for each move.
 * @param {TreeNode[]} nodes
 * @param {Place[]} line
 * @param {(place: Place) => void} onPick
 */
export function lineButtons(nodes, line, onPick) {
  return line.map((place, index) => {
    const button = element("button", "move", numbered(nodes[place], index === 0));
    button.dataset.place = String(place);
    button.addEventListener("click", () => onPick(place));
    return button;
  });
}

/**
 * Marks the one button in `area` that stands for `place`, and gives it.
 * @param {HTMLElement} area
 * @param {Place} place
 */
export function markCurrent(area, place) {
  for (const old of area.querySelectorAll("[aria-current]")) old.removeAttribute("aria-current");
  const button = area.querySelector(`.move[data-place="${place}"]`);
  button?.setAttribute("aria-current", "step");
  return button instanceof HTMLElement ? button : undefined;
}

export class MoveList {
  #list;
  #onPick;
  /** @type {TreeNode[]} */
  #nodes = [];
  /** @type {Partial<Record<Place, Badge>>} */
  #badges = {};

  /**
   * @param {HTMLElement} list
   * @param {(place: Place) => void} onPick
   */
  constructor(list, onPick) {
    this.#list = list;
    this.#onPick = onPick;
  }

  /**
   * @param {TreeNode[]} nodes
   * @param {Partial<Record<Place, Badge>>} [badges]
   */
  fill(nodes, badges = {}) {
    this.#nodes = nodes;
    this.#badges = badges;
    const cells = document.createDocumentFragment();
    cells.append(...this.#comment(nodes[0].comments));
    let opensRow = true;
    for (let branch = nodes[0]; branch.children.length; branch = nodes[branch.children[0]]) {
      const [place, ...others] = branch.children;
      const { move, comments } = nodes[place];
      if (opensRow || branch.turn === "white") cells.append(element("span", "number", `${move?.number}`));
      cells.append(this.#button(place, `${move?.text}`, `by-${branch.turn}`));
      const aside = [...this.#comment(comments), ...others.map((other) => this.#variation(other))];
      cells.append(...aside);
      opensRow = aside.length > 0;
    }
    this.#list.replaceChildren(cells);
  }

  /**
   * Marks a move, and scrolls no further than it takes to show it. Only that move is a stop for the tab key.
   * @param {Place} place
   */
  mark(place) {
    const list = this.#list;
    const hadFocus = list.contains(document.activeElement);
    list.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    const button = markCurrent(list, place);
    (button ?? list.querySelector(".move"))?.setAttribute("tabindex", "0");
    if (!button) {
      list.scrollTop = 0;
      return;
    }
    if (hadFocus) button.focus({ preventScroll: true });
    const lowest = button.offsetTop + button.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), button.offsetTop);
  }

  /**
   * @param {Place} first
   * @returns {HTMLElement}
   */
  #variation(first) {
    const nodes = this.#nodes;
    const block = element("div", "variation", ...this.#comment(nodes[first].preface));
    let opens = true;
    for (let moves = [first]; moves.length; moves = nodes[moves[0]].children) {
      const [place, ...others] = moves;
      const aside = [...this.#comment(nodes[place].comments), ...others.map((other) => this.#variation(other))];
      block.append(this.#button(place, numbered(nodes[place], opens), ""), ...aside);
      opens = aside.length > 0;
    }
    return block;
  }

  /** @param {string[]} [comments] */
  #comment(comments) {
    const text = prose(comments);
    return text ? [element("span", "comment", text)] : [];
  }

  /**
   * @param {Place} place
   * @param {string} text
   * @param {string} className
   */
  #button(place, text, className) {
    const button = element("button", `move ${className}`, text + authorsMarks(this.#nodes[place]));
    const badge = this.#badges[place];
    if (badge) button.append(element("span", `badge ${badge.mark}`, badge.sign));
    button.dataset.place = String(place);
    button.tabIndex = -1;
    button.addEventListener("click", () => this.#onPick(place));
    return button;
  }
}
