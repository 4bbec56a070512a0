// What the page tells and asks outside the run of a screen.

import { buttonFor, find, setText } from "../../review/page/dom.js";
import { Refusal, ServerGone } from "./server.js";

/** Whatever a screen does not tell in a place of its own is shown above it. */
export function showUncaughtTroubles() {
  /**
   * @param {Event} event
   * @param {unknown} error
   */
  const show = (event, error) => {
    if (error instanceof ServerGone) find(document, "#server-gone").hidden = false;
    else if (error instanceof Refusal) setText(find(document, "#trouble"), error.message);
    else if (!(error instanceof DOMException && error.name === "AbortError")) return;
    event.preventDefault();
  };
  addEventListener("error", (event) => show(event, event.error));
  addEventListener("unhandledrejection", (event) => show(event, event.reason));
}

export function clearTrouble() {
  for (const selector of ["#trouble", "#server-gone"]) find(document, selector).hidden = true;
}

/**
 * Gives what `request` gives. A refusal goes to `place`, and gives nothing.
 * @template Answer
 * @param {HTMLElement} place
 * @param {Promise<Answer>} request
 */
export async function complainIn(place, request) {
  try {
    const answer = await request;
    setText(place, "");
    return answer;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(place, error.message);
    return undefined;
  }
}

/**
 * Shows a dialog, and gives the value of the button that closes it. That is empty for Escape.
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>}
 */
export function answerTo(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * Asks the question that the action's button holds, before something that cannot be undone.
 * @param {ParentNode} parent
 * @param {string} action
 */
export async function isConfirmed(parent, action) {
  const button = buttonFor(parent, action);
  const dialog = find(document, "#confirmation", HTMLDialogElement);
  setText(find(dialog, "h2"), button.dataset.question);
  setText(find(dialog, ".primary"), button.textContent);
  return Boolean(await answerTo(dialog));
}

/**
 * Shows those parts of a screen whose `data-phases` name this phase. If one is a main button, it takes the focus.
 * @param {HTMLElement} screen
 * @param {string} phase
 */
export function showPhase(screen, phase) {
  if (screen.dataset.phase === phase) return;
  screen.dataset.phase = phase;
  for (const part of screen.querySelectorAll("[data-phases]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-phases")?.split(" ").includes(phase));
  }
  const mainButton = [...screen.querySelectorAll(".speech button.primary")].find(
    (button) => !button.closest("[hidden]"),
  );
  if (mainButton instanceof HTMLElement) mainButton.focus({ preventScroll: true });
}
