// A board that only draws what it is given.

/** @import { Badge, Frame, Man, Shape, Side, Square } from "./types.js" */
import { clone, figure, find } from "./dom.js";

const FILES = "abcdefgh";
/** The side of a square, in the units of the drawing. */
const UNIT = 100;
const SLIDE_MILLISECONDS = 160;

/** From a8 to h1, as FEN has them and as White reads the board. */
export const SQUARES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));

/**
 * @param {string} fen
 * @returns {Map<Square, Man>}
 */
export function menOf(fen) {
  const letters = fen
    .split(" ")[0]
    .replaceAll("/", "")
    .replace(/\d/g, (count) => " ".repeat(Number(count)));
  return new Map(SQUARES.flatMap((square, index) => (letters[index]?.trim() ? [[square, letters[index]]] : [])));
}

/**
 * @param {Man} man
 * @returns {Side}
 */
export function sideOf(man) {
  return man === man.toLowerCase() ? "black" : "white";
}

/**
 * @param {Side} side
 * @returns {Side}
 */
export function opposite(side) {
  return side === "white" ? "black" : "white";
}

/**
 * @param {Man} man
 * @param {{x: number, y: number}} [corner]
 */
export function drawMan(man, corner = { x: 0, y: 0 }) {
  return figure("use", { ...corner, href: `#${man.toLowerCase()}`, class: `man ${sideOf(man)}` });
}

export class Board {
  element = clone("board");
  /** @type {Side} The side at the bottom. */
  side = "white";
  /** @type {Map<Square, Man>} */
  men = new Map();
  /** Called after each drawing, for whatever lies on top of it. */
  onDraw = () => {};

  #picture = find(this.element, "svg", SVGSVGElement);
  /** @type {{frame?: Frame, drawing: Shape[], badge?: Badge}} */
  #shown = { drawing: [] };

  /** @param {HTMLElement} slot The element that it takes the place of. */
  constructor(slot) {
    slot.replaceWith(this.element);
  }

  /**
   * @param {Frame} frame
   * @param {{drawing?: Shape[], badge?: Badge, slides?: boolean}} [extras] `slides` lets the move's man slide.
   */
  show(frame, { drawing = [], badge, slides = true } = {}) {
    const [from, to] = frame.move?.squares ?? [];
    const isNextMove = this.men.has(from) && frame.fen !== this.#shown.frame?.fen;
    this.#shown = { frame, drawing, badge };
    this.men = menOf(frame.fen);
    this.#draw();
    if (slides && isNextMove) this.#slide(from, to);
  }

  /**
   * Replaces the arrows and rings alone, which leaves a sliding man on its way.
   * @param {Shape[]} drawing
   */
  redraw(drawing) {
    this.#shown.drawing = drawing;
    this.#picture.querySelector(".drawing")?.replaceWith(this.#drawing());
  }

  /** @param {Side} side */
  turnTo(side) {
    this.side = side;
    this.#draw();
  }

  flip() {
    this.turnTo(opposite(this.side));
  }

  /** The squares as they are seen, row by row from the top left. */
  get squares() {
    return this.side === "white" ? SQUARES : SQUARES.toReversed();
  }

  /**
   * Shifts a man from its square, above all others.
   * @param {Square} square
   * @param {number} right In squares.
   * @param {number} down
   */
  carry(square, right, down) {
    const man = this.#manOn(square);
    man?.setAttribute("transform", `translate(${right * UNIT} ${down * UNIT})`);
    if (man?.nextSibling) this.#picture.append(man);
  }

  /** @param {Square} square */
  #manOn(square) {
    return this.#picture.querySelector(`.man[data-square="${square}"]`);
  }

  /** @param {Square} square */
  #corner(square) {
    const index = this.squares.indexOf(square);
    return { x: (index % 8) * UNIT, y: Math.floor(index / 8) * UNIT };
  }

  #draw() {
    const { frame, badge } = this.#shown;
    const moved = frame?.move?.squares ?? [];
    this.element.dataset.side = this.side;
    this.element.dataset.fen = frame?.fen ?? "";
    this.#picture.replaceChildren(
      ...this.squares.map((square, index) =>
        this.#tile(square, (index + Math.floor(index / 8)) % 2 ? "dark" : "light"),
      ),
      ...moved.map((square) => this.#tile(square, "moved")),
      ...(frame?.check ? [this.#circle(frame.check, "check", 47)] : []),
      ...this.#coordinates(),
      ...[...this.men].map(([square, man]) => this.#man(square, man)),
      this.#drawing(),
      ...(badge && moved.length ? [this.#badge(moved[1], badge)] : []),
    );
    this.onDraw();
  }

  /**
   * @param {Square} square
   * @param {string} kind
   */
  #tile(square, kind) {
    return figure("rect", { ...this.#corner(square), width: UNIT, height: UNIT, class: kind, "data-square": square });
  }

  /**
   * @param {Square} square
   * @param {string} kind
   * @param {number} radius
   */
  #circle(square, kind, radius) {
    const { x, y } = this.#corner(square);
    return figure("circle", { cx: x + UNIT / 2, cy: y + UNIT / 2, r: radius, class: kind, "data-square": square });
  }

  #coordinates() {
    const squares = this.squares;
    return [...FILES].flatMap((_, line) => [
      figure("text", { x: 4, y: line * UNIT + 21, class: "coordinate" }, squares[line * 8][1]),
      figure("text", { x: line * UNIT + 82, y: 8 * UNIT - 6, class: "coordinate" }, squares[line][0]),
    ]);
  }

  /**
   * @param {Square} square
   * @param {Man} man
   */
  #man(square, man) {
    const drawn = drawMan(man, this.#corner(square));
    drawn.dataset.square = square;
    return drawn;
  }

  #drawing() {
    /** @param {Shape} shape */
    const draw = ({ from, to, ink }) => (to ? this.#arrow(from, to, ink) : this.#circle(from, `ring ink ${ink}`, 45));
    return figure("g", { class: "drawing" }, ...this.#shown.drawing.map(draw));
  }

  /**
   * @param {Square} from
   * @param {Square} to
   * @param {string} ink
   */
  #arrow(from, to, ink) {
    const start = this.#corner(from);
    const end = this.#corner(to);
    const tip = Math.hypot(end.x - start.x, end.y - start.y) - 10;
    const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
    return figure("path", {
      class: `arrow ink ${ink}`,
      d: `M26 -9H${tip - 38}v-15L${tip} 0l-38 24v-15H26z`,
      transform: `translate(${start.x + UNIT / 2} ${start.y + UNIT / 2}) rotate(${degrees})`,
      "data-squares": from + to,
    });
  }

  /**
   * @param {Square} square
   * @param {Badge} badge
   */
  #badge(square, { mark, sign }) {
    const { x, y } = this.#corner(square);
    const attributes = { class: `stamp ${mark}`, transform: `translate(${x + 79} ${y + 21})` };
    return figure("g", attributes, figure("circle", { r: 19 }), figure("text", { y: 8 }, sign));
  }

  /**
   * @param {Square} from
   * @param {Square} to
   */
  #slide(from, to) {
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    const start = this.#corner(from);
    const end = this.#corner(to);
    const transform = [`translate(${start.x - end.x}px, ${start.y - end.y}px)`, "none"];
    this.#manOn(to)?.animate({ transform }, { duration: SLIDE_MILLISECONDS, easing: "ease-out" });
  }
}
