// Reviews: handing games in, the progress, the index with a pupil's summary, and the viewer of the one-file page.

/** @import { ReviewedGame } from "../../review/page/types.js" */
/** @import { Screen } from "./types.js" */
import { bindActions, buttonFor, clone, element, find, setText } from "../../review/page/dom.js";
import { readAddress, Viewer } from "../../review/page/viewer.js";
import { ReviewJob } from "./review-job.js";
import { addressOf, ask, queryText } from "./server.js";
import { acceptUploads } from "./upload.js";

/** @param {{id: number, isOneGame: boolean}} receipt */
function openReview({ id, isOneGame }) {
  location.hash = isOneGame ? `review/${id}/game-1` : `review/${id}`;
}

/** @param {string[]} names */
export async function reviewSavedGames(names) {
  openReview(await ask("reviews/saved", { body: names }));
}

/** @type {Screen} */
export function reviewFormScreen(stage, _, signal) {
  const form = clone("review-form");
  acceptUploads(form, async (texts) => openReview(await ask("reviews", { body: texts, signal })), signal);
  stage.append(form);
}

/** @type {Screen} The path is the review's number, and then the viewer's address unless the index is meant. */
export function reviewScreen(stage, [id, ...rest], signal) {
  const job = ReviewJob.of(id);
  const screen = clone("review");
  const address = readAddress(rest.join("/"));
  const showFindings = address ? gameView(screen, job, address, signal) : indexView(screen, job, signal);
  const update = () => {
    if (!job.progress) return;
    showProgress(find(screen, ".job"), job);
    showFindings(job.progress.ready);
  };
  /** @param {string} next The button that takes the other's place. */
  const handOver = (next) => {
    update();
    buttonFor(screen, next).focus();
  };
  bindActions(screen, {
    cancel: () => {
      job.stop();
      handOver("resume");
    },
    resume: () => {
      job.start();
      handOver("cancel");
    },
  });
  job.addEventListener("change", update, { signal });
  stage.append(screen);
  update();
}

/**
 * @param {HTMLElement} card
 * @param {ReviewJob} job
 */
function showProgress(card, { progress, isRunning }) {
  card.hidden = progress?.isDone ?? true;
  card.dataset.state = isRunning ? "running" : "stopped";
  setText(find(card, "span"), progress?.text);
  find(card, "progress", HTMLProgressElement).value = progress?.share ?? 0;
}

/**
 * Gives the function that is told how many games are ready.
 * @param {HTMLElement} screen
 * @param {ReviewJob} job
 * @param {AbortSignal} signal
 */
function indexView(screen, job, signal) {
  const toolbar = find(screen, ".toolbar");
  const pupils = find(toolbar, "select", HTMLSelectElement);
  let shownGames = 0;
  const show = async () => {
    const query = { player: job.pupil };
    const link = (/** @type {string} */ selector) => find(toolbar, selector, HTMLAnchorElement);
    link(".as-page").href = addressOf(`reviews/${job.id}/page`, query).href;
    link(".as-pgn").href = addressOf(`reviews/${job.id}/pgn`).href;
    link(".to-practice").href = `#practise/${queryText({ review: job.id, ...query })}`;
    const index = await ask(addressOf(`reviews/${job.id}/index`, query), { signal });
    // It comes from the template of the one-file page, which escapes every value.
    if (query.player === job.pupil) find(screen, ".findings").innerHTML = index;
  };
  pupils.addEventListener("change", () => {
    job.pupil = pupils.value;
    show();
  });
  return (/** @type {number} */ ready) => {
    if (ready === shownGames) return;
    if (toolbar.hidden) {
      for (const name of job.progress?.players ?? [])
        pupils.append(Object.assign(element("option", "", name), { value: name }));
      pupils.value = job.pupil;
      find(toolbar, ".whose").hidden = pupils.length === 1;
      toolbar.hidden = false;
    }
    shownGames = ready;
    show();
  };
}

/**
 * Gives the function that is told how many games are ready.
 * @param {HTMLElement} screen
 * @param {ReviewJob} job
 * @param {NonNullable<ReturnType<typeof readAddress>>} address
 * @param {AbortSignal} signal
 */
function gameView(screen, job, address, signal) {
  let isShown = false;
  return async (/** @type {number} */ ready) => {
    if (isShown || (ready < address.game && !job.progress?.isDone)) return;
    isShown = true;
    /** @type {ReviewedGame} */
    const game = await ask(addressOf(`reviews/${job.id}/games/${address.game}`, { player: job.pupil }), { signal });
    const indexLink = `#review/${job.id}`;
    const viewer = new Viewer(find(screen, ".findings"), game, {
      address,
      indexLink,
      linkPrefix: `${indexLink}/`,
      signal,
    });
    const links = clone("viewer-links");
    const scope = () => queryText({ review: job.id, game: address.game, side: viewer.whose });
    bindActions(links, {
      analyse: () => location.assign(`#analyse/review/${job.id}/${address.game}/${viewer.plyOnBoard}`),
      practise: () => location.assign(`#practise/${scope()}`),
    });
    find(viewer.element, ".tally").before(links);
  };
}
