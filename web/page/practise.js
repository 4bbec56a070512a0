// Exercises from one's own games. The server picks them, judges each try, and notes which must come back.

/** @import { Screen, Sitting } from "./types.js" */
import { bindActions, clone, find, setText } from "../../review/page/dom.js";
import { Exercise } from "./exercise.js";
import { addressOf, ask, connect } from "./server.js";

/** @type {Screen} The path may narrow a review down, as a query. Without one, the saved games are searched. */
export async function practiseScreen(stage, [scope = ""], signal) {
  history.replaceState(null, "", "#practise");
  const screen = clone("practise");
  const sitting = new SittingView(screen, signal);
  await sitting.refresh();
  stage.append(screen);
  sitting.search(Object.fromEntries(new URLSearchParams(scope)));
}

/** Which exercise is up, how many there are, and the search for more. */
class SittingView {
  #screen;
  #signal;
  #standing;
  #exercise;
  #isSearching = true;
  #isAsking = false;

  /**
   * @param {HTMLElement} screen
   * @param {AbortSignal} signal
   */
  constructor(screen, signal) {
    this.#screen = screen;
    this.#signal = signal;
    this.#standing = find(screen, ".standing");
    this.#exercise = new Exercise(find(screen, ".stage"), signal, () => this.refresh());
    bindActions(screen, {
      next: async () => {
        this.#isAsking = false;
        await this.refresh();
        this.#exercise.focus();
      },
    });
  }

  /** @param {Record<string, string>} scope */
  search(scope) {
    const watching = new AbortController();
    let known = 0;
    /** @param {{share: number, found: number, isDone: boolean}} progress */
    const follow = ({ share, found, isDone }) => {
      this.#isSearching = !isDone;
      find(this.#standing, ".searching").hidden = isDone;
      find(this.#standing, ".none-found").hidden = !(isDone && scope.review && found === 0);
      find(this.#standing, "progress", HTMLProgressElement).value = share;
      if (isDone) watching.abort();
      if (isDone || found > known) this.refresh();
      known = found;
    };
    connect(addressOf("practice/search", scope), AbortSignal.any([this.#signal, watching.signal]), follow);
  }

  /** An exercise that is being asked stays. */
  async refresh() {
    /** @type {Sitting} */
    const { tally, task } = await ask("practice", { signal: this.#signal });
    for (const [name, count] of Object.entries(tally))
      setText(find(this.#standing, `[data-count=${name}]`), `${count}`);
    if (this.#isAsking) return;
    this.#isAsking = Boolean(task);
    const idle = find(this.#screen, ".idle");
    const hasAny = tally.later + tally.learnt > 0;
    idle.hidden = this.#isAsking;
    find(idle, ".none-yet").hidden = hasAny;
    find(idle, ".all-done").hidden = !hasAny || this.#isSearching;
    find(this.#screen, ".stage").hidden = !task;
    (task ? find(this.#screen, ".standing-slot") : idle).append(this.#standing);
    if (task) this.#exercise.pose(task);
  }
}
