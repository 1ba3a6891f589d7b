// Shows a piece of a view, such as a query's answer, as text and tables.
import { html, label } from "./dom.js";
/** @import { Palette } from "./colours.js" */
/** @import { Child } from "./dom.js" */
/** @import { Value } from "./types.js" */

/** @param {string[]} columns @param {string[]} rows @param {Child[][]} cells */
function table(columns, rows, cells) {
  const labelled = rows.some(Boolean);
  const headings = columns.map((column) => html("th", { scope: "col" }, column));
  const lines = cells.map((line, i) => html("tr", {}, labelled && html("th", { scope: "row" }, rows[i]), ...line.map((cell) => html("td", {}, cell))));
  return html("div", { class: "scrolls" }, html("table", {},
    columns.some(Boolean) && html("thead", {}, html("tr", {}, labelled && html("td"), ...headings)),
    html("tbody", {}, ...lines)));
}

/** @param {Value} value @param {Palette} palette @returns {HTMLElement} */
export function showValue(value, palette) {
  const { items = [], columns = [], rows = [] } = value;
  const show = (/** @type {Value} */ item) => showValue(item, palette);
  const names = (/** @type {Value[]} */ fields) => fields.map((field) => label(field.name ?? ""));
  switch (value.shape) {
    case "text":
      return html("span", { class: value.seat ? "text tinted" : "text", "--colour": palette.seat(value.seat ?? 0) }, value.text);
    case "hidden":
      return html("span", { class: "quiet", title: "hidden" }, "?");
    case "grid": case "table":
      return table(columns, rows, rows.map((_, i) => items.slice(i * columns.length, (i + 1) * columns.length).map(show)));
    case "record":
      return table(names(items), [], [items.map(show)]);
  }
  const numbers = items.map((_, i) => (value.shape === "seats" ? rows[i] ?? `Seat ${i + 1}` : ""));
  if (items.length > 0 && items.every((item) => item.shape === "record")) {
    return table(names(items[0].items ?? []), numbers, items.map((item) => (item.items ?? []).map(show)));
  }
  if (value.shape === "seats" || items.some((item) => item.items)) return table([], numbers, items.map((item) => [show(item)]));
  return html("span", { class: "items" }, ...(items.length > 0 ? items.map(show) : ["–"]));
}
