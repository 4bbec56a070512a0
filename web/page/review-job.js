// A review under way. The server works for as long as it is watched, which this does while other screens are open too.

/** @import { ReviewProgress } from "./types.js" */
import { addressOf, connect } from "./server.js";

export class ReviewJob extends EventTarget {
  /** @type {ReviewJob | undefined} A tab has one at a time. */
  static #current;

  /** @type {ReviewProgress | undefined} */
  progress;
  #watching = new AbortController();

  /** @param {string} id */
  static of(id) {
    if (ReviewJob.#current?.id !== id || !ReviewJob.#current.progress) {
      ReviewJob.#current?.stop();
      ReviewJob.#current = new ReviewJob(id);
    }
    return ReviewJob.#current;
  }

  /** @param {string} id */
  constructor(id) {
    super();
    this.id = id;
    this.start();
  }

  /** Whose summary is shown. It is empty for nobody's. */
  get pupil() {
    return sessionStorage.getItem(this.#pupilKey) ?? this.progress?.pupil ?? "";
  }

  set pupil(name) {
    sessionStorage.setItem(this.#pupilKey, name);
  }

  /** The path tells one run of the server from the next, which numbers its reviews afresh. */
  get #pupilKey() {
    return `urok-pupil${location.pathname}${this.id}`;
  }

  get isRunning() {
    return !this.#watching.signal.aborted;
  }

  start() {
    this.#watching = new AbortController();
    /** @param {ReviewProgress} progress */
    const note = (progress) => {
      this.progress = progress;
      if (progress.isDone) this.#watching.abort();
      this.dispatchEvent(new Event("change"));
    };
    connect(addressOf(`reviews/${this.id}/progress`), this.#watching.signal, note);
  }

  stop() {
    this.#watching.abort();
    this.dispatchEvent(new Event("change"));
  }
}
