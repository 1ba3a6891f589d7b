// What has happened in a match, as the viewer saw it.
import { fill, html, label, redraw } from "./dom.js";
/** @import { Child } from "./dom.js" */
/** @import { Position } from "./parts.js" */
/** @import { Entry, Row, State } from "./types.js" */

/** The end of a list that may grow for ever. @template T */
class Tail {
  /** The number of items before the first that is kept. */
  from = 0;
  /** @type {T[]} */
  items = [];

  /** @param {number} most */
  constructor(most) {
    this.most = most;
  }

  get end() {
    return this.from + this.items.length;
  }

  /** Replaces everything from a number on, so the list gets shorter where an undo has taken items away. @param {T[]} items */
  merge(items = [], from = 0) {
    const earlier = from >= this.from && from <= this.end ? this.items.slice(0, from - this.from) : [];
    this.items = earlier.concat(items).slice(-this.most);
    this.from = from + items.length - this.items.length;
  }
}

const MOST_LINES = 500;
const MOST_ROWS = 2000;

/** The log and the statistics, which the server sends piece by piece. */
export class History {
  /** @type {Tail<Entry>} */
  log = new Tail(MOST_LINES);
  /** @type {Map<string, Tail<Row>>} */
  #tables = new Map();

  /** @param {State} state No older than the last. */
  add({ log, statistics = [] }) {
    this.log.merge(log?.entries, log?.from);
    for (const { name, rows, from } of statistics) {
      if (!this.#tables.has(name)) this.#tables.set(name, new Tail(MOST_ROWS));
      this.#tables.get(name)?.merge(rows, from);
    }
    return this;
  }

  get statistics() {
    return new Map([...this.#tables].map(([name, table]) => [name, table.items]));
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

export class Log {
  #following = true;
  /** @type {HTMLElement} */
  #list = html("ol", {
    tabindex: 0, "aria-label": "Log",
    scroll: () => (this.#following = this.#list.scrollHeight - this.#list.scrollTop - this.#list.clientHeight < 40),
  });
  element = html("section", { class: "panel log" }, html("h2", {}, "Log"), this.#list);
  /** The newest lines, for the top of the table and for screen readers. */
  latest = html("p", { class: "latest", "aria-live": "polite" });
  /** @type {History | undefined} */
  #history;
  #shown = 0;

  /** @param {History} history @param {Position} position */
  update(history, position) {
    const [list, { items: entries, from, end }] = [this.#list, history.log];
    if (history !== this.#history) {
      this.#shown = 0;
      fill(list);
    }
    this.#history = history;
    const fresh = entries.slice(Math.max(this.#shown - from, 0));
    fresh.forEach((entry) => list.append(html("li", { class: entry.event }, ...words(entry, position))));
    this.#shown = end;
    while (list.childElementCount > MOST_LINES) list.firstElementChild?.remove();
    if (this.#following) list.scrollTop = list.scrollHeight;
    redraw(this.latest, end, () => entries.slice(-2).map((entry) => html("span", {}, ...words(entry, position))));
  }
}
