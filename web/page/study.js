// The moves and variations that are being analysed. Each move comes from the server, and is only filed here.

/** @import { Frame, Place, TreeNode } from "../../review/page/types.js" */
/** @import { StudyText } from "./types.js" */

const NULL_MOVE = "--";

export class Study {
  /** @type {Place} */
  place = 0;
  #text;

  /** @param {StudyText} text */
  constructor(text) {
    this.#text = text;
    this.nodes = text.nodes;
    this.name = text.name;
  }

  get node() {
    return this.nodes[this.place];
  }

  /** The places from the start to the current one. */
  get path() {
    const places = [this.place];
    for (let parent = this.node.parent; parent !== undefined; parent = this.nodes[parent].parent) places.push(parent);
    return places.reverse();
  }

  /** Which of its siblings each move on the path is. Unlike a place, that holds after the study is read again. */
  get branches() {
    const path = this.path;
    return path.slice(1).map((place, index) => this.nodes[path[index]].children.indexOf(place));
  }

  /** @param {number[]} branches */
  follow(branches) {
    this.place = branches.reduce((place, branch) => this.nodes[place].children[branch] ?? place, 0);
  }

  /** The current position as the engine wants it. A game cannot hold a null move, so it starts after the last one. */
  get game() {
    const path = this.path.map((place) => this.nodes[place]);
    const start = path.findLastIndex(({ move }) => !move || move.uci === NULL_MOVE);
    return { fen: path[start].fen, moves: path.slice(start + 1).map(({ move }) => move?.uci) };
  }

  /**
   * Goes to a move, which becomes a variation if another is there.
   * @param {Frame} frame
   */
  play({ fen, turn, check, move }) {
    const { children } = this.node;
    let place = children.find((child) => this.nodes[child].move?.uci === move?.uci);
    if (place === undefined) {
      place = this.nodes.push({ fen, turn, check, move, parent: this.place, children: [] }) - 1;
      children.push(place);
    }
    this.place = place;
  }

  /** Takes out the current move and all that follows it. */
  deleteFromHere() {
    const deleted = this.place;
    this.place = this.node.parent ?? 0;
    this.node.children = this.node.children.filter((child) => child !== deleted);
  }

  makeMainLine() {
    for (const place of this.path.slice(1)) {
      const parent = this.nodes[this.nodes[place].parent ?? 0];
      parent.children = [place, ...parent.children.filter((child) => child !== place)];
    }
  }

  /** The study as text with its moves in UCI, which the server reads like any game. */
  draft() {
    const [start] = this.nodes;
    const words = [...braced(start.comments), ...this.#line(start.children), this.#text.result];
    return `${this.#text.tags}\n\n${words.join(" ")}\n`;
  }

  /**
   * @param {Place[]} firstMoves The line's own, and then those to play instead.
   * @returns {string[]}
   */
  #line(firstMoves) {
    const words = [];
    for (let moves = firstMoves; moves.length; moves = this.nodes[moves[0]].children) {
      const [main, ...others] = moves;
      words.push(annotated(this.nodes[main]), ...others.map((other) => `(${this.#line([other]).join(" ")})`));
    }
    return words;
  }
}

/** @param {TreeNode} node */
function annotated({ preface, move, marks = [], comments }) {
  return [...braced(preface), move?.number, move?.uci, ...marks, ...braced(comments)].join(" ");
}

/**
 * PGN has no escape for a closing brace, so the full-width one stands in, as it does in Urok's own writer.
 * @param {string[]} [comments]
 */
function braced(comments = []) {
  return comments.map((comment) => `{${comment.replaceAll("}", "｝")}}`);
}
