// Choosing the terms of a game, beside a board that shows its start. A move on that board begins it too.

/** @import { Side } from "../../review/page/types.js" */
/** @import { Choice, Offer, SavedGame, Screen } from "./types.js" */
import { Board } from "../../review/page/board.js";
import { clone, find, setText } from "../../review/page/dom.js";
import { complainIn } from "./messages.js";
import { MoveEntry } from "./move-entry.js";
import { openGame } from "./play.js";
import { ask } from "./server.js";

const STORAGE_KEY = "urok-terms";
/** The fields that the next game starts with. */
const REMEMBERED = ["side", "level", "clock"];
const CHESS960_POSITIONS = 960;

/** @type {Screen} The path may hold a position to start from. */
export async function newGameScreen(stage, [fen], signal) {
  const screen = clone("new-game");
  const newGame = new NewGame(screen, signal);
  if (fen) newGame.startFrom(decodeURIComponent(fen));
  stage.append(screen);
  await Promise.all([newGame.preview(), offerToResume(find(screen, ".resume", HTMLAnchorElement), signal)]);
}

/**
 * @param {HTMLAnchorElement} link
 * @param {AbortSignal} signal
 */
async function offerToResume(link, signal) {
  /** @type {SavedGame | null} */
  const latest = await ask("latest-game", { signal });
  if (!latest || "fault" in latest || latest.isOver) return;
  link.href = `#play/game/${latest.name}`;
  link.hidden = false;
  setText(find(link, "small"), `${latest.title} · ${latest.details}`);
}

class NewGame {
  #form;
  #board;
  #entry;
  #complaint;
  #signal;
  #previewing = new AbortController();
  #chess960Number = 0;
  #isBeginning = false;

  /**
   * @param {HTMLElement} screen
   * @param {AbortSignal} signal
   */
  constructor(screen, signal) {
    this.#signal = signal;
    this.#form = find(screen, "form", HTMLFormElement);
    this.#complaint = find(screen, ".complaint");
    this.#board = new Board(find(screen, ".board-slot"));
    this.#entry = new MoveEntry(this.#board, {
      complaint: this.#complaint,
      onMove: (choice, slides) => {
        this.#board.show(choice, { slides });
        this.#begin(choice);
      },
    });
    this.#recall();
    this.#field("start").addEventListener("input", () => {
      this.#chess960Number = Math.floor(Math.random() * CHESS960_POSITIONS);
    });
    this.#form.addEventListener("input", () => this.preview());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#begin();
    });
  }

  /** @param {string} fen */
  startFrom(fen) {
    this.#field("start").value = "position";
    this.#field("position").value = fen;
    this.#field("side").value = fen.split(" ")[1] === "b" ? "black" : "white";
  }

  async preview() {
    const side = this.#field("side").value;
    const terms = this.#terms(side === "black" ? "black" : "white");
    this.#nameLevel(terms.level);
    find(this.#form, ".own-position").hidden = terms.start.kind !== "position";
    this.#board.turnTo(terms.side);
    this.#entry.offer(null);
    this.#previewing.abort();
    this.#previewing = new AbortController();
    if (terms.start.text === "") return setText(this.#complaint, "");
    const request = ask("start-position", { body: terms, signal: this.#previewing.signal });
    /** @type {Offer | undefined} */
    const offer = await complainIn(this.#complaint, request);
    if (offer) this.#board.show(offer);
    if (offer?.turn === side) this.#entry.offer(offer);
  }

  /** @param {Choice} [firstMove] */
  async #begin(firstMove) {
    if (this.#isBeginning) return;
    this.#isBeginning = true;
    this.#remember();
    const chosen = this.#field("side").value;
    const isWhite = chosen === "random" ? Math.random() < 0.5 : chosen === "white";
    const request = ask("games", { body: this.#terms(isWhite ? "white" : "black"), signal: this.#signal });
    const name = await complainIn(this.#complaint, request);
    this.#isBeginning = false;
    if (name) openGame(name, firstMove);
  }

  /** @param {Side} side */
  #terms(side) {
    const [minutes, increment] = this.#field("clock").value.split("+").map(Number);
    return {
      side,
      level: Number(this.#field("level").value),
      clock: minutes ? { seconds: 60 * minutes, increment } : null,
      start: this.#start(),
      isCoached: this.#field("coach").checked,
    };
  }

  #start() {
    const kind = this.#field("start").value;
    if (kind === "usual") return { kind };
    if (kind === "chess960") return { kind, number: this.#chess960Number };
    if (kind === "position") return { kind, text: this.#field("position").value.trim() };
    return { kind: "odds", man: kind };
  }

  /** @param {number} level */
  #nameLevel(level) {
    const names = [...this.#form.querySelectorAll("[data-from]")];
    const fitting = names.findLast((name) => Number(name.getAttribute("data-from")) <= level);
    for (const name of names) name.toggleAttribute("hidden", name !== fitting);
    setText(find(this.#form, ".level"), String(level));
  }

  #remember() {
    const values = Object.fromEntries(REMEMBERED.map((name) => [name, this.#field(name).value]));
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...values, coach: this.#field("coach").checked }));
  }

  #recall() {
    const values = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}");
    for (const name of REMEMBERED) this.#field(name).value = values[name] ?? this.#field(name).value;
    this.#field("coach").checked = values.coach ?? true;
  }

  /**
   * A list of radio buttons and a select have a `value` just as an input has.
   * @param {string} name
   */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }
}
