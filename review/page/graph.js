// White's winning chances through a game, with a dot on each marked move.

/** @import { Place, ReviewedGame } from "./types.js" */
import { element, find } from "./dom.js";

/** How near to a dot, in pixels, picks it. A finger is far wider than a dot. */
const REACH = { finger: 24, mouse: 10 };

export class Graph {
  #area;
  #lastPlace;
  /** @type {{place: Place, x: number, y: number}[]} In hundredths of the width and of the height. */
  #dots;

  /**
   * @param {HTMLElement} area
   * @param {ReviewedGame} game
   * @param {(place: Place) => void} onPick
   */
  constructor(area, { scores, verdicts }, onPick) {
    this.#area = area;
    this.#lastPlace = scores.length - 1;
    area.hidden = this.#lastPlace === 0;
    const points = scores.map((score, place) => ({ place, x: this.#across(place), y: 100 - (score?.chances ?? 50) }));
    const outline = points.map(({ x, y }) => `${x},${y}`).join(" ");
    find(area, "polygon", SVGElement).setAttribute("points", `0,100 ${outline} 100,100`);
    this.#dots = points.filter(({ place }) => verdicts[place]);
    for (const { place, x, y } of this.#dots) {
      const dot = element("span", `dot ${verdicts[place]?.mark}`);
      Object.assign(dot.style, { left: `${x}%`, top: `${y}%` });
      dot.dataset.place = String(place);
      area.append(dot);
    }
    area.addEventListener("click", (event) => onPick(this.#placeAt(event)));
  }

  /** @param {Place} place */
  mark(place) {
    find(this.#area, ".cursor", SVGElement).setAttribute("transform", `translate(${this.#across(place)})`);
  }

  /** @param {Place} place */
  #across(place) {
    return (100 * place) / Math.max(this.#lastPlace, 1);
  }

  /** @param {MouseEvent} event */
  #placeAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#area.getBoundingClientRect();
    let place = Math.max(0, Math.min(this.#lastPlace, Math.round(((clientX - left) / width) * this.#lastPlace)));
    let nearest = matchMedia("(pointer: coarse)").matches ? REACH.finger : REACH.mouse;
    for (const dot of this.#dots) {
      const distance = Math.hypot(left + (dot.x * width) / 100 - clientX, top + (dot.y * height) / 100 - clientY);
      if (distance < nearest) {
        nearest = distance;
        place = dot.place;
      }
    }
    return place;
  }
}
