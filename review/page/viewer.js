// One reviewed game: the board, the moves, the graph and the verdicts, kept in step with the address.

/** @import { Place, ReviewedGame, Side } from "./types.js" */
import { Board } from "./board.js";
import { Caption } from "./caption.js";
import { announce, bindActions, buttonFor, clone, element, find, ignoreStrayClicks, setText } from "./dom.js";
import { Graph } from "./graph.js";
import { endOfLine, MoveList } from "./move-list.js";
import { offerSteps } from "./steps.js";

/**
 * Reads an address such as `game-2/7/black/after`: the game, the move, the side at the bottom, and whether a mistake
 * is shown once it is made. Only the game is needed.
 * @param {string} text
 */
export function readAddress(text) {
  const [, game, place, side, after] = /^game-(\d+)(?:\/(\d+))?(?:\/(white|black))?(\/after)?$/.exec(text) ?? [];
  if (!game) return undefined;
  return {
    game: Number(game),
    place: Number(place ?? 0),
    side: /** @type {Side | undefined} */ (side),
    isMade: Boolean(after),
  };
}

/**
 * @typedef {object} Surroundings
 * @property {NonNullable<ReturnType<typeof readAddress>>} address
 * @property {string} linkPrefix What stands before `game-1` in the address.
 * @property {string} [indexLink]
 * @property {AbortSignal} signal Ends the viewer.
 */

export class Viewer {
  element = clone("viewer");

  #game;
  #gameLink;
  #board = new Board(find(this.element, ".board-slot"));
  #moves = new MoveList(find(this.element, ".moves"), (place) => this.#pick(place));
  #whose = find(this.element, ".whose select", HTMLSelectElement);
  #caption;
  #graph;
  /** @type {Map<Place, Place>} For each move of Urok's own lines, the mistake that it is about. */
  #subjects = new Map();

  /** @type {Place} */
  #place = 0;
  /** A mistake is first shown as the choice that its player had, and only then as made. */
  #showsChoice = false;

  /**
   * @param {HTMLElement} parent
   * @param {ReviewedGame} game
   * @param {Surroundings} surroundings
   */
  constructor(parent, game, { address, linkPrefix, indexLink, signal }) {
    this.#game = game;
    this.#gameLink = `${linkPrefix}game-${address.game}`;
    this.#caption = new Caption(find(this.element, ".caption"), game, (place) => this.#pick(place));
    this.#graph = new Graph(find(this.element, ".graph"), game, (place) => this.#pick(place));
    for (const [subject, verdict] of Object.entries(game.verdicts)) {
      for (const place of verdict?.refutation.concat(verdict.better) ?? []) this.#subjects.set(place, Number(subject));
    }
    this.#describeGame(indexLink);
    this.#bindControls(signal);
    this.#board.turnTo(address.side ?? game.pupil ?? "white");
    parent.replaceChildren(this.element);
    const place = address.place < game.nodes.length ? address.place : 0;
    this.#show(place, !address.isMade);
  }

  /** The side whose mistakes are looked for, or nothing for both. */
  get whose() {
    return this.#whose.value;
  }

  /** How many half-moves of the game lead to the board, or to where its side line began. */
  get plyOnBoard() {
    return this.#showsChoice || this.#placeInGame !== this.#place ? this.#placeInGame - 1 : this.#place;
  }

  /** @param {string} [indexLink] */
  #describeGame(indexLink) {
    const { name, details, fault, notes, pupil, sides, nodes, verdicts } = this.#game;
    setText(find(this.element, "h1"), name);
    setText(find(this.element, ".details"), details);
    setText(find(this.element, ".fault span"), fault);
    find(this.element, ".fault").hidden = !fault;
    setText(find(this.element, ".notes"), notes.join("\n"));
    Object.assign(find(this.element, ".to-index"), { href: indexLink ?? "", hidden: !indexLink });
    this.#whose.value = pupil ?? "";
    this.#moves.fill(nodes, verdicts);
    for (const side of sides) {
      const cells = [side.name, side.accuracy, ...side.counts].map((value) => element("td", "", String(value)));
      find(this.element, ".tally tbody").append(element("tr", "", ...cells));
    }
  }

  /** @param {AbortSignal} signal */
  #bindControls(signal) {
    const steps = {
      first: () => this.#show(0),
      back: () => this.#stepBack(),
      forward: () => this.#stepForward(),
      last: () => this.#show(endOfLine(this.#game.nodes, this.#place)),
    };
    offerSteps(find(this.element, ".steps-slot"), steps, signal);
    bindActions(this.element, {
      "earlier-mistake": () => this.#seekMistake(-1),
      mistake: () => this.#seekMistake(1),
      flip: () => this.#flip(),
      before: () => this.#show(this.#place, true),
      after: () => this.#show(this.#place),
      return: () => this.#return(),
    });
    const returnOnEscape = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && this.#return();
    addEventListener("keydown", returnOnEscape, { signal });
    this.#whose.addEventListener("change", () => this.#updateButtons());
    ignoreStrayClicks(this.element);
  }

  /** @param {Place} place */
  #pick(place) {
    this.#show(place, true);
    this.#board.element.scrollIntoView({ block: "nearest" });
  }

  #stepForward() {
    const [next = this.#place] = this.#game.nodes[this.#place].children;
    this.#show(this.#showsChoice ? this.#place : next);
  }

  #stepBack() {
    const subject = this.#subjects.get(this.#place);
    const opensBetterLine = this.#game.verdicts[subject ?? 0]?.better[0] === this.#place;
    if (opensBetterLine) this.#return();
    else this.#show(this.#game.nodes[this.#place].parent ?? 0);
  }

  #return() {
    if (this.#placeInGame === this.#place) return;
    const hadFocus = document.activeElement === buttonFor(this.element, "return");
    this.#show(this.#placeInGame, true);
    if (hadFocus) find(this.element, '.moves [tabindex="0"]').focus({ preventScroll: true });
  }

  #flip() {
    this.#board.flip();
    this.#writeAddress();
  }

  /**
   * Goes round from the last mistake to the first, and the other way.
   * @param {1 | -1} direction
   */
  #seekMistake(direction) {
    const inOrder = direction > 0 ? this.#mistakes : this.#mistakes.toReversed();
    const ahead = inOrder.find((place) => direction * (place - this.#placeInGame) > 0);
    this.#show(ahead ?? inOrder[0], true);
  }

  get #mistakes() {
    const { nodes, verdicts } = this.#game;
    const marked = Object.keys(verdicts).map(Number);
    return marked.filter((place) => verdicts[place]?.better.length && nodes[place].turn !== this.whose);
  }

  /** The move of the main line that the current one is, tells of, or stands for. */
  get #placeInGame() {
    const { nodes, scores } = this.#game;
    let place = this.#subjects.get(this.#place) ?? this.#place;
    while (place >= scores.length) {
      const parent = nodes[place].parent ?? 0;
      place = parent < scores.length ? nodes[parent].children[0] : parent;
    }
    return place;
  }

  /**
   * @param {Place} place
   * @param {boolean} [asChoice] Whether a mistake is shown before it is made.
   */
  #show(place, asChoice = false) {
    const { nodes, verdicts } = this.#game;
    const node = nodes[place];
    const verdict = verdicts[place];
    const subject = this.#subjects.get(place) ?? place;
    this.#place = place;
    this.#showsChoice = asChoice && Boolean(verdict?.choice.length);
    if (this.#showsChoice) this.#board.show(nodes[node.parent ?? 0], { drawing: verdict?.choice, slides: false });
    else this.#board.show(node, { drawing: node.drawing, badge: verdict });
    this.#caption.show(subject, place);
    this.#moves.mark(subject);
    this.#graph.mark(this.#placeInGame);
    this.#updateButtons();
    announce([node.move?.spoken, verdict && `${node.move?.text} ${verdict.text}`].filter(Boolean).join(" "));
    this.#writeAddress();
  }

  #updateButtons() {
    const button = (/** @type {string} */ action) => buttonFor(this.element, action);
    button("return").hidden = this.#placeInGame === this.#place;
    button("mistake").disabled = this.#mistakes.length === 0;
    button("earlier-mistake").disabled = this.#mistakes.length === 0;
    button("before").setAttribute("aria-pressed", String(this.#showsChoice));
    button("after").setAttribute("aria-pressed", String(!this.#showsChoice));
    find(this.element, ".phases").hidden = !this.#isOnMistake;
  }

  get #isOnMistake() {
    return Boolean(this.#game.verdicts[this.#place]?.choice.length);
  }

  #writeAddress() {
    const phase = this.#isOnMistake && !this.#showsChoice ? "/after" : "";
    history.replaceState(null, "", `${this.#gameLink}/${this.#place}/${this.#board.side}${phase}`);
  }
}
