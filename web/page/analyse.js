// Analysing: any moves on the board, with the engine's view of each position.

/** @import { Frame, Place } from "../../review/page/types.js" */
/** @import { Findings, Rules, Screen, StudyText } from "./types.js" */
import { Board } from "../../review/page/board.js";
import { announce, bindActions, buttonFor, clone, element, find, setText } from "../../review/page/dom.js";
import { endOfLine, MoveList } from "../../review/page/move-list.js";
import { offerSteps } from "../../review/page/steps.js";
import { EngineLines } from "./engine-lines.js";
import { isConfirmed } from "./messages.js";
import { MoveEntry } from "./move-entry.js";
import { addressOf, ask, connect } from "./server.js";
import { Study } from "./study.js";
import { acceptUploads } from "./upload.js";

/** The study outlasts a reload, and a visit to another screen. */
const STORAGE_KEY = "urok-study";

/** @type {Screen} The path may name what to open: `fen/FEN`, `game/NAME` or `review/ID/GAME/PLY`. */
export async function analyseScreen(stage, [kind, ...rest], signal) {
  const { draft = "", branches = [], side = "white" } = kind ? await named(kind, rest, signal) : stored();
  /** @type {StudyText} */
  const text = await ask("analysis/restore", { body: { draft }, signal });
  history.replaceState(null, "", "#analyse");
  new Analysis(stage, signal).open(text, branches, side);
}

/** @typedef {{draft?: string, branches?: number[], side?: "white" | "black"}} Bookmark */

/** @returns {Bookmark} */
function stored() {
  return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");
}

/**
 * @param {string} kind
 * @param {string[]} path
 * @param {AbortSignal} signal
 * @returns {Promise<Bookmark>}
 */
async function named(kind, [first, game, ply], signal) {
  if (kind === "fen") {
    const fen = decodeURIComponent(first);
    return { draft: fen, side: fen.split(" ")[1] === "b" ? "black" : "white" };
  }
  if (kind === "game") return { draft: await ask(`games/${first}`, { signal }) };
  return { draft: await ask(`reviews/${first}/games/${game}/pgn`, { signal }), branches: Array(Number(ply)).fill(0) };
}

class Analysis {
  #screen = clone("analyse");
  #board = new Board(find(this.#screen, ".board-slot"));
  #moves = new MoveList(find(this.#screen, ".moves"), (place) => this.#go(place));
  #lines = new EngineLines(this.#screen, (frames) => this.#play(frames, true));
  #switch = find(this.#screen, ".engine input", HTMLInputElement);
  #complaint = find(this.#screen, ".panel > .complaint");
  #entry = new MoveEntry(this.#board, {
    onMove: (choice, slides) => this.#play([choice], slides),
    complaint: this.#complaint,
    fieldSlot: find(this.#screen, ".typed-move-slot"),
  });
  #study = new Study({ name: null, tags: "", result: "*", nodes: [], caveats: [] });
  #send;
  /** An answer to an earlier question comes too late. */
  #questions = 0;

  /**
   * @param {HTMLElement} stage
   * @param {AbortSignal} signal
   */
  constructor(stage, signal) {
    const screen = this.#screen;
    this.#send = connect(addressOf("analysis/lines"), signal, (/** @type {Rules | Findings} */ answer) =>
      this.#hear(answer),
    );
    const steps = {
      first: () => this.#go(0),
      back: () => this.#go(this.#study.node.parent ?? 0),
      forward: () => this.#go(this.#study.node.children[0] ?? this.#study.place),
      last: () => this.#go(endOfLine(this.#study.nodes, this.#study.place)),
    };
    offerSteps(find(screen, ".steps-slot"), steps, signal);
    const fen = () => encodeURIComponent(this.#study.node.fen);
    const load = async (/** @type {FormData} */ body) => this.open(await ask("analysis/read", { body, signal }));
    bindActions(screen, {
      flip: () => this.#flip(),
      promote: () => this.#change(() => this.#study.makeMainLine()),
      delete: () => this.#change(() => this.#study.deleteFromHere()),
      export: () => this.#export(),
      edit: () => location.assign(`#analyse/edit/${fen()}`),
      play: () => location.assign(`#play/${fen()}`),
      clear: async () =>
        (await isConfirmed(screen, "clear")) &&
        this.open(await ask("analysis/restore", { body: { draft: "" }, signal })),
    });
    acceptUploads(find(screen, ".load"), load, signal);
    this.#switch.addEventListener("change", () => this.#go(this.#study.place));
    stage.append(screen);
  }

  /**
   * @param {StudyText} text
   * @param {number[]} [branches]
   */
  open(text, branches = [], side = this.#board.side) {
    this.#study = new Study(text);
    this.#board.turnTo(side);
    this.#change(() => this.#study.follow(branches));
    setText(find(this.#screen, ".name"), text.name);
    setText(this.#complaint, text.caveats.join("\n"));
    find(this.#screen, ".load", HTMLFormElement).reset();
    scrollTo(0, 0);
  }

  /**
   * @param {Frame[]} frames
   * @param {boolean} slides
   */
  #play(frames, slides) {
    for (const frame of frames) this.#study.play(frame);
    this.#moves.fill(this.#study.nodes);
    this.#go(this.#study.place, slides);
  }

  /** @param {() => void} edit */
  #change(edit) {
    edit();
    this.#moves.fill(this.#study.nodes);
    this.#go(this.#study.place);
  }

  /** @param {Place} place */
  #go(place, slides = true) {
    const study = this.#study;
    study.place = place;
    this.#send({ id: ++this.#questions, ...study.game, searches: this.#switch.checked });
    this.#entry.offer(null);
    this.#lines.outdate();
    this.#board.show(study.node, { slides });
    this.#moves.mark(place);
    this.#complaint.hidden = true;
    setText(find(this.#screen, ".fen"), study.node.fen);
    buttonFor(this.#screen, "delete").disabled = place === 0;
    buttonFor(this.#screen, "promote").disabled = study.branches.every((branch) => branch === 0);
    announce(study.node.move?.spoken ?? "");
    this.#store();
  }

  /** @param {Rules | Findings} answer */
  #hear(answer) {
    if (answer.id !== this.#questions) return;
    if ("lines" in answer) {
      this.#lines.show(answer);
      this.#board.redraw(this.#lines.arrows);
      return;
    }
    this.#entry.offer(answer.offer);
    setText(find(this.#screen, ".outcome"), answer.ending?.text);
    if (answer.ending || !this.#switch.checked) {
      this.#lines.show({ depth: "", lines: [] });
      this.#lines.showScore(answer.ending?.score);
    }
  }

  #flip() {
    this.#board.flip();
    this.#store();
  }

  #store() {
    const { branches } = this.#study;
    const draft = this.#study.draft();
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ draft, branches, side: this.#board.side }));
  }

  async #export() {
    const pgn = await ask("analysis/pgn", { body: { draft: this.#study.draft() } });
    const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
    Object.assign(element("a", ""), { href, download: "analysis.pgn" }).click();
  }
}
