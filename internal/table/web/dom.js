// Builds elements. Strings become text nodes, so nothing that a script or person wrote is ever markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * Functions listen for their event, `--names` are custom properties, and false removes an attribute.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const absent = value === undefined || value === false;
    const text = value === true || absent ? "" : String(value);
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, absent ? null : String(value));
    else if (absent) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
  return element;
}

/** @template {Element} T @param {T} element @param {Child[]} children */
export function fill(element, ...children) {
  const present = children.filter((child) => child !== false && child !== null && child !== undefined && child !== "");
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/** @param {Child} label @param {() => unknown} click @param {Attributes} attributes */
export function button(label, click, attributes = {}) {
  return html("button", { type: "button", click, ...attributes }, label);
}

/** @param {() => unknown} send @param {Child[]} children */
export function form(send, ...children) {
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    send();
  };
  return html("form", { submit }, ...children);
}

/** @param {string[]} values @param {string | undefined} chosen @param {Attributes} attributes */
export function select(values, chosen, attributes) {
  return html("select", attributes, ...values.map((value) => html("option", { value, selected: value === chosen }, value)));
}

/**
 * Gives a parent these children, and leaves alone those already in place, which keep their focus and motion.
 * @param {Element} parent @param {Element[]} children
 */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element again only if the data behind it has changed.
 * @param {Element} element @param {unknown} data @param {() => Child[]} draw
 */
export function redraw(element, data, draw) {
  const signature = JSON.stringify(data) ?? "";
  if (drawnFrom.get(element) === signature) return;
  drawnFrom.set(element, signature);
  fill(element, ...draw());
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Turns a script's name into a label. @param {string} name */
export const label = (name) => capitalised(name.replaceAll("_", " "));

let noticeTimer = 0;

/** Shows a message or an error for a few seconds; with nothing, clears it. @param {unknown} [what] */
export function notify(what = "") {
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  notice.textContent = what instanceof Error ? what.message : String(what);
  clearTimeout(noticeTimer);
  if (what) noticeTimer = setTimeout(notify, 6000);
}
