// One exercise, from the question to its solution.

/** @import { Place } from "../../review/page/types.js" */
/** @import { Choice, Reply, Solution, Task } from "./types.js" */
import { Board } from "../../review/page/board.js";
import { announce, bindActions, find, setText } from "../../review/page/dom.js";
import { lineButtons, markCurrent } from "../../review/page/move-list.js";
import { offerSteps } from "../../review/page/steps.js";
import { showPhase } from "./messages.js";
import { MoveEntry } from "./move-entry.js";
import { ask } from "./server.js";

export class Exercise {
  #stage;
  #signal;
  #onNoted;
  #board;
  #entry;
  #remark;
  /** @type {Task | undefined} */
  #task;
  /** @type {Solution | undefined} */
  #solution;
  /** @type {Place} */
  #place = 0;
  #hintsGiven = 0;
  #isWaiting = false;

  /**
   * @param {HTMLElement} stage
   * @param {AbortSignal} signal
   * @param {() => void} onNoted Called when the server has noted how a try went.
   */
  constructor(stage, signal, onNoted) {
    this.#stage = stage;
    this.#signal = signal;
    this.#onNoted = onNoted;
    this.#remark = find(stage, ".remark");
    this.#board = new Board(find(stage, ".board-slot"));
    this.#entry = new MoveEntry(this.#board, {
      onMove: (choice, slides) => this.#try(choice, slides),
      complaint: this.#remark,
      fieldSlot: find(stage, ".typed-move-slot"),
    });
    const steps = {
      first: () => this.#look(0),
      back: () => this.#look(this.#place - 1),
      forward: () => this.#look(this.#place + 1),
      last: () => this.#look(Infinity),
    };
    offerSteps(find(stage, ".steps-slot"), steps, signal);
    bindActions(stage, {
      hint: () => this.#request({ kind: "hint", given: this.#hintsGiven }),
      "give-up": () => this.#request({ kind: "giveUp" }),
      retry: () => {
        this.#reset();
        this.focus();
      },
      analyse: () => location.assign(`#analyse/fen/${encodeURIComponent(this.#task?.offer.fen ?? "")}`),
    });
  }

  /** @param {Task} task */
  pose(task) {
    this.#task = task;
    this.#solution = undefined;
    this.#hintsGiven = 0;
    setText(find(this.#stage, ".task"), task.heading);
    setText(find(this.#stage, ".source"), task.source);
    find(this.#stage, ".has-come-back").hidden = !task.hasComeBack;
    find(this.#stage, ".will-come-back").hidden = true;
    this.#board.turnTo(task.offer.turn);
    this.#reset();
    announce(task.heading);
    ask("practice/tries", { body: { id: task.id, kind: "begin" }, signal: this.#signal });
  }

  focus() {
    this.#entry.focus();
  }

  #reset() {
    if (!this.#task) return;
    showPhase(this.#stage, "asking");
    setText(this.#remark, "");
    this.#board.show(this.#task.offer);
    this.#entry.offer(this.#task.offer);
  }

  /**
   * @param {Choice} choice
   * @param {boolean} slides
   */
  #try(choice, slides) {
    this.#board.show(choice, { slides });
    announce(choice.move.spoken);
    this.#request({ kind: "move", uci: choice.move.uci }, choice);
  }

  /**
   * @param {object} step
   * @param {Choice} [tried]
   */
  async #request(step, tried) {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    this.#entry.offer(null);
    const request = ask("practice/tries", { body: { id: this.#task?.id, ...step }, signal: this.#signal });
    /** @type {Reply} */
    const reply = await request
      .catch((error) => {
        this.#reset();
        throw error;
      })
      .finally(() => {
        this.#isWaiting = false;
      });
    if (reply.kind === "hint") {
      this.#hintsGiven += 1;
      this.#reset();
    }
    if (reply.kind === "wrong") showPhase(this.#stage, "wrong");
    if ("remark" in reply) {
      setText(this.#remark, reply.remark.text);
      this.#board.redraw(reply.remark.drawing);
    }
    if ("nodes" in reply) this.#showSolution(reply, tried);
    this.#onNoted();
  }

  /**
   * @param {Solution} solution
   * @param {Choice} [tried] It may be another move that is as good.
   */
  #showSolution(solution, tried) {
    const { kind, nodes, line, explanation, isAlone } = solution;
    this.#solution = solution;
    showPhase(this.#stage, kind);
    find(this.#stage, ".line").replaceChildren(...lineButtons(nodes, line, (place) => this.#look(place)));
    setText(this.#remark, explanation.join("\n"));
    find(this.#stage, ".will-come-back").hidden = isAlone;
    this.#place = 0;
    if (!tried || tried.fen === nodes[line[0]].fen) this.#look(line[0]);
  }

  /** @param {Place} place */
  #look(place) {
    const nodes = this.#solution?.nodes;
    if (!nodes) return;
    this.#place = Math.max(0, Math.min(place, nodes.length - 1));
    this.#board.show(nodes[this.#place], { drawing: nodes[this.#place].drawing });
    markCurrent(this.#stage, this.#place);
    announce(nodes[this.#place].move?.spoken ?? "");
  }
}
