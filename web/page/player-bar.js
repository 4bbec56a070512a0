// One side's name, material and clock. The server keeps the time, and this only counts down between its words.

/** @import { SideAtTable } from "./types.js" */
import { clone, find, setText } from "../../review/page/dom.js";

const TICK_MILLISECONDS = 100;
const SHORT_OF_TIME_SECONDS = 20;

export class PlayerBar {
  #bar = clone("player-bar");
  #clock = find(this.#bar, ".clock");
  /** @type {SideAtTable | undefined} */
  #side;
  #toldAt = 0;

  /**
   * @param {HTMLElement} parent
   * @param {AbortSignal} signal Stops the clock.
   */
  constructor(parent, signal) {
    parent.append(this.#bar);
    const ticking = setInterval(() => this.#tick(), TICK_MILLISECONDS);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /**
   * @param {SideAtTable} side
   * @param {SideAtTable} opponent
   * @param {number} toldAt When the server said so, by `performance.now`.
   */
  show(side, opponent, toldAt) {
    const lead = side.material - opponent.material;
    this.#side = side;
    this.#toldAt = toldAt;
    setText(find(this.#bar, ".name"), side.name);
    setText(find(this.#bar, ".level"), side.level);
    setText(find(this.#bar, ".points"), String(side.material));
    setText(find(this.#bar, ".lead"), lead > 0 ? `+${lead}` : "");
    this.#tick();
  }

  #tick() {
    const { milliseconds = null, isRunning = false } = this.#side ?? {};
    this.#clock.hidden = milliseconds === null;
    if (milliseconds === null) return;
    const spent = isRunning ? performance.now() - this.#toldAt : 0;
    const seconds = Math.max(0, Math.ceil((milliseconds - spent) / 1000));
    const face = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (this.#clock.textContent !== face) this.#clock.textContent = face;
    this.#clock.classList.toggle("running", isRunning);
    this.#clock.classList.toggle("short", seconds <= SHORT_OF_TIME_SECONDS);
  }
}
