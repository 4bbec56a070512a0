// A form that takes a pasted text, or files that are chosen or dropped. The server works out the encoding.

import { bindActions, find, setText } from "../../review/page/dom.js";
import { complainIn } from "./messages.js";

/**
 * @param {HTMLElement} form
 * @param {(texts: FormData) => Promise<unknown>} send
 * @param {AbortSignal} signal Until it ends, a file may be dropped anywhere on the page.
 */
export function acceptUploads(form, send, signal) {
  const complaint = find(form, ".complaint");
  const chooser = find(form, "input[type=file]", HTMLInputElement);
  /** @param {(string | File)[]} texts */
  const upload = (texts) => {
    const fields = new FormData();
    for (const text of texts) fields.append("text", text);
    if (new Blob(texts).size > Number(form.dataset.mostBytes)) setText(complaint, form.dataset.tooLarge);
    else if (texts.length) complainIn(complaint, send(fields));
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    upload([find(form, "textarea", HTMLTextAreaElement).value]);
  });
  bindActions(form, { choose: () => chooser.click() });
  chooser.addEventListener("change", () => {
    upload([...(chooser.files ?? [])]);
    chooser.value = "";
  });

  /** @param {DragEvent} event */
  const followDrag = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("awaits-drop", event.type === "dragover");
    if (event.type === "drop") upload([...event.dataTransfer.files]);
  };
  addEventListener("dragover", followDrag, { signal });
  addEventListener("dragleave", followDrag, { signal });
  addEventListener("drop", followDrag, { signal });
}
