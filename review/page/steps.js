// Stepping through moves, with four buttons and with the keys.

import { bindActions, clone } from "./dom.js";

/** @typedef {Record<"first" | "back" | "forward" | "last", () => void>} Steps */

/** @type {Partial<Record<string, keyof Steps>>} */
const STEP_KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

/**
 * @param {HTMLElement} slot The element that the buttons take the place of.
 * @param {Steps} steps
 * @param {AbortSignal} signal Lets go of the keys.
 */
export function offerSteps(slot, steps, signal) {
  const buttons = clone("steps");
  slot.replaceWith(buttons);
  bindActions(buttons, steps);
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const step = STEP_KEYS[event.key];
    if (!step || isForSomethingElse(event)) return;
    event.preventDefault();
    steps[step]();
  };
  addEventListener("keydown", press, { signal });
  return buttons;
}

/**
 * An empty input has no use for these keys.
 * @param {KeyboardEvent} event
 */
function isForSomethingElse({ target, defaultPrevented, altKey, ctrlKey, metaKey }) {
  const fields = "select, textarea, dialog, input:not(:placeholder-shown, [type=checkbox])";
  const isInField = target instanceof Element && target.closest(fields);
  return Boolean(isInField) || defaultPrevented || altKey || ctrlKey || metaKey;
}
