// What every screen has in common.
import { showFindings } from "./author.js";
import { capitalised, fill, html, label } from "./dom.js";
/** @import { Child } from "./dom.js" */
/** @import { Finding, Game } from "./types.js" */

/** @param {Game} game */
export const titleOf = (game) => game.title || label(game.name);

/** @param {Child} title @param {Child[]} tools */
export function topBar(title, ...tools) {
  return html("header", {},
    html("a", { class: "home", href: "#/games", "aria-label": "All games", title: "All games" }, html("img", { src: "icon.svg", alt: "" })),
    html("h1", {}, title), tools.length > 0 && html("nav", { "aria-label": "Tools" }, ...tools));
}

/** @param {HTMLElement} screen @param {Error & {findings?: Finding[]}} error */
export function showFailure(screen, error) {
  fill(screen, topBar("turnrun"), html("main", { class: "sheet" },
    html("h2", {}, "This cannot be opened"), html("p", { role: "alert" }, capitalised(error.message)), ...showFindings(error.findings),
    html("a", { class: "button primary", href: "#/games" }, "All games")));
}
