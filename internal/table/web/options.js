// The control for one of a game's options.
import { html, label, select } from "./dom.js";
/** @import { Option } from "./types.js" */

/** @param {Option} option @param {(value: string) => unknown} change Gets each valid value. */
export function showOption({ name, help, type, value, values = [], min = 0, max = 0 }, change) {
  const caption = html("span", {}, html("b", {}, label(name)), help && html("small", {}, label(help)));
  if (type === "flag") {
    /** @type {HTMLInputElement} */
    const box = html("input", { type: "checkbox", "aria-label": label(name), checked: value === "true", change: () => change(String(box.checked)) });
    return html("label", { class: "option" }, caption, box);
  }
  const attributes = { "aria-label": label(name), change: () => input.reportValidity() && change(input.value) };
  /** @type {HTMLSelectElement | HTMLInputElement} */
  const input = type === "choice" ? select(values, value, attributes) : html("input", { type: "number", required: true, min, max, value, ...attributes });
  return html("label", { class: "option" }, caption, input);
}
