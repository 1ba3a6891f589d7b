// What has happened in a match, as the viewer saw it.
import { fill, html, label, redraw } from "./dom.js";
/** @import { Child } from "./dom.js" */
/** @import { Position } from "./parts.js" */
/** @import { Entry, Row, State } from "./types.js" */

/** Writes items into a list from an index on. @template T @param {T[]} list @param {T[]} items */
function merge(list, items = [], from = 0) {
  items.forEach((item, i) => (list[from + i] = item));
}

/** The log and the statistics, which the server sends piece by piece. */
export class History {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Map<string, Row[]>} */
  statistics = new Map();

  /** @param {State} state */
  add({ log, statistics = [] }) {
    merge(this.entries, log?.entries, log?.from);
    for (const { name, rows, from = 0 } of statistics) {
      const known = this.statistics.get(name) ?? [];
      merge(known, rows, from);
      this.statistics.set(name, known);
    }
    return this;
  }
}

/** @param {string} text @param {Position} position @returns {Child[]} */
function colourPhrases(text, { state, palette }) {
  const colours = state.scene?.log_colours ?? {};
  const phrases = Object.keys(colours).sort((a, b) => b.length - a.length);
  if (phrases.length === 0) return [text];
  const pattern = new RegExp(`(${phrases.map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`);
  return text.split(pattern).map((piece, i) => (i % 2 ? html("b", { class: "tinted", "--colour": palette.css(colours[piece]) }, piece) : piece));
}

/** @param {Entry} entry @param {Position} position @returns {Child[]} */
function words({ event, seat, action = "", args = [], hidden, text = "", option, value }, position) {
  const { seats, scene } = position.state;
  const who = seat ? html("b", { class: "dotted", "--colour": position.palette.seat(seat) }, seats[seat - 1].name) : undefined;
  const said = args.map((arg, i) => (scene?.kinds?.[action]?.[i] === "seat" && seats[Number(arg) - 1]?.name) || arg);
  switch (event) {
    case "move": return [who, who && " ", ...colourPhrases([who ? action : label(action), ...said].join(" "), position), hidden && " (in secret)"];
    case "pass": return [who, " passes"];
    case "undo": return ["A move was taken back."];
    case "set": return [`The host set ${option} to ${value}.`];
    case "end": return [html("b", {}, "The game is over.")];
  }
  return [...colourPhrases(text, position), who && html("small", { class: "quiet" }, " (only for you)")];
}

const MOST_LINES = 500;

export class Log {
  #list = html("ol", { tabindex: 0, "aria-label": "Log" });
  element = html("section", { class: "panel log" }, html("h2", {}, "Log"), this.#list);
  /** The newest lines, for the top of the table and for screen readers. */
  latest = html("p", { class: "latest", "aria-live": "polite" });
  /** @type {History | undefined} */
  #history;
  #shown = 0;

  /** @param {History} history @param {Position} position */
  update(history, position) {
    const [list, { entries }] = [this.#list, history];
    if (history !== this.#history) {
      this.#shown = 0;
      fill(list);
    }
    this.#history = history;
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    const fresh = entries.slice(Math.max(this.#shown, entries.length - MOST_LINES));
    fresh.forEach((entry) => list.append(html("li", { class: entry.event }, ...words(entry, position))));
    this.#shown = entries.length;
    while (list.childElementCount > MOST_LINES) list.firstElementChild?.remove();
    if (following) list.scrollTop = list.scrollHeight;
    redraw(this.latest, entries.length, () => entries.slice(-2).filter(Boolean).map((entry) => html("span", {}, ...words(entry, position))));
  }
}
