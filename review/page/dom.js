// Small helpers for the document. Text is only ever set as text.

/**
 * The element that the markup is known to have.
 * @template {Element} [Kind=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function find(parent, selector, kind) {
  const found = parent.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks ${selector}`);
  return /** @type {Kind} */ (found);
}

/**
 * A new copy of a template's element.
 * @param {string} id
 */
export function clone(id) {
  const template = find(document, `template#${id}`, HTMLTemplateElement);
  return find(document.importNode(template.content, true), "*");
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function figure(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

/**
 * Gives an element a text, and hides it if there is none.
 * @param {HTMLElement} target
 * @param {string | null | undefined} text
 */
export function setText(target, text) {
  target.textContent = text ?? "";
  target.hidden = !text;
}

/**
 * @param {ParentNode} parent
 * @param {string} action
 */
export function buttonFor(parent, action) {
  return find(parent, `[data-action="${action}"]`, HTMLButtonElement);
}

/**
 * Gives each button the action that its `data-action` names.
 * @param {ParentNode} parent
 * @param {Record<string, () => unknown>} actions
 */
export function bindActions(parent, actions) {
  for (const [name, action] of Object.entries(actions)) {
    buttonFor(parent, name).addEventListener("click", () => action());
  }
}

/**
 * Tells a screen reader.
 * @param {string} text
 */
export function announce(text) {
  find(document, "#announcer").textContent = text;
}

/**
 * The first click of a double click may move something else under the pointer. That must not get the second.
 * @param {HTMLElement} area
 */
export function ignoreStrayClicks(area) {
  /** @type {EventTarget | null} */
  let firstTarget = null;
  /** @param {MouseEvent} event */
  const check = (event) => {
    if (event.detail <= 1) {
      firstTarget = event.target;
    } else if (event.target !== firstTarget) {
      event.stopPropagation();
      event.preventDefault();
    }
  };
  area.addEventListener("click", check, { capture: true });
}
