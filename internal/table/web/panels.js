// The panels beside the table: links, live options, queries and placings.
import { painted } from "./colours.js";
import { button, fill, form, html, label, notify } from "./dom.js";
import { showOption } from "./options.js";
import { field } from "./prompt.js";
import { showValue } from "./values.js";
/** @import { Palette } from "./colours.js" */
/** @import { Send } from "./controls.js" */
/** @import { Child } from "./dom.js" */
/** @import { Option, Query, State, Value } from "./types.js" */

/** @param {string} who @param {string} token @param {string} [colour] */
function link(who, token, colour) {
  /** @type {HTMLInputElement} */
  const input = html("input", { readonly: true, value: new URL(`#${token}`, location.href).href, "aria-label": `Link for ${who}`, focus: () => input.select() });
  const copy = async () => {
    input.select();
    try {
      await navigator.clipboard.writeText(input.value);
      notify(`The link for ${who} is copied.`);
    } catch {
      notify("The link is selected: copy it from there."); // Plain HTTP has no clipboard beyond this computer.
    }
  };
  return html("div", { class: "link" }, html("b", { class: colour && "dotted", "--colour": colour }, label(who)), input, button("Copy", copy));
}

/** @param {State} state @param {Palette} palette @returns {Child[]} */
export function showLinks({ links, seats }, palette) {
  if (!links) return [];
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return [
    html("h2", {}, "Links to share"),
    ...seats.map(({ seat, name }) => links.seats[seat - 1] && link(name, links.seats[seat - 1], palette.seat(seat))),
    link("spectators", links.spectator),
    html("p", { class: "quiet" }, "Whoever has a seat's link can play it. Keep this page's own address to yourself. ",
      local && "These links work on this computer only; for others, start turnrun serve with --listen."),
  ];
}

/** @param {Option[]} options @param {Send} send @returns {Child[]} */
export function showLiveOptions(options, send) {
  if (options.length === 0) return [];
  return [html("h2", {}, "Options"), ...options.map((option) => showOption(option, (value) => send("option", { name: option.name, value })))];
}

/** @param {Query[]} queries @param {(line: string) => unknown} ask @returns {Child[]} */
export function showQueries(queries, ask) {
  if (queries.length === 0) return [];
  return [html("h2", {}, "Look up"), ...queries.map(({ name, help, params = [] }) => {
    const fields = params.map((param) => field(param));
    return form(() => ask([name, ...fields.map((input) => input.value)].join(" ")),
      html("button", {}, label(name)), ...fields, help && html("small", { class: "quiet" }, label(help)));
  })];
}

/** @param {HTMLElement} panel @param {string} query @param {Value[]} view @param {Palette} palette */
export function showAnswer(panel, query, view, palette) {
  fill(panel, html("h2", {}, query, button("✕", () => fill(panel), { class: "plain", "aria-label": "Close the answer" })),
    ...view.map((value) => html("div", {}, value.name && html("h3", {}, label(value.name)), showValue(value, palette))));
  panel.scrollIntoView({ block: "nearest" });
}

/** Whether scores say no more than the places: 1 for a win, or a point for each seat that is behind. @param {number[]} scores */
function onlyRanks(scores) {
  return scores.every((score) => score === 0 || score === 1) || scores.every((score) => score === scores.filter((other) => other < score).length);
}

/** @param {State} state @param {Palette} palette @param {string} token @returns {Child[]} */
export function showPlacings({ result, seats, role, next }, palette, token) {
  const onward = next && html("a", { class: "button primary", href: `#${next}` }, "Join the next match");
  if (!result) return [role !== "host" && onward];
  const ranked = [...seats].sort((a, b) => result.places[a.seat - 1] - result.places[b.seat - 1]);
  const scored = !onlyRanks(result.scores);
  const lines = ranked.map(({ seat, name }) => html("li", painted(palette.seat(seat)),
    html("span", { class: "place" }, result.places[seat - 1]), html("b", {}, name),
    scored && html("span", { class: "quiet" }, `score ${Number(result.scores[seat - 1].toFixed(2))}`)));
  const again = html("a", { class: "button primary", href: `#/again/${token}` }, "Play again?");
  return [html("ol", { "aria-label": "Placings" }, ...lines), role === "host" ? again : onward];
}
