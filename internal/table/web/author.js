// The authors' panel: the spec with the current element lit, and the validator's findings.
import { Refusal } from "./api.js";
import { button, fill, html, notify, redraw, set } from "./dom.js";
/** @import { Connection } from "./api.js" */
/** @import { Finding, Links, State } from "./types.js" */

/** Shows each finding at its line of the source. @param {Finding[]} findings */
export function showFindings(findings = []) {
  return findings.map(({ file, line, column, severity, message, source = "" }) => {
    const letters = [...source];
    const [before, rest] = [letters.slice(0, column - 1).join(""), letters.slice(column - 1).join("")];
    const word = /^\W?[\w-]*/.exec(rest)?.[0] ?? "";
    return html("div", { class: `finding ${severity}` },
      html("small", {}, `${file}:${line}:${column}`),
      source && html("pre", {}, before.trimStart(), html("mark", {}, word), rest.slice(word.length)),
      html("p", {}, html("b", {}, `${severity}: `), message));
  });
}

/** Says why a match could not start. @param {Refusal} refusal */
export function showRefusal({ findings, message }) {
  return findings ? showFindings(findings) : [html("pre", { class: "finding error" }, message)];
}

/** @param {string} line */
function highlight(line) {
  const pieces = line.split(/(<!--.*?(?:-->|$)|<\/?[\w:-]+|"[^"]*")/);
  const style = (/** @type {string} */ piece) => (piece.startsWith("<!") ? "quiet" : piece.startsWith("<") ? "tag" : "string");
  return pieces.map((piece, i) => (i % 2 ? html("span", { class: style(piece) }, piece) : piece));
}

/** @param {State} state */
const isShared = ({ seats }) => seats.some((seat) => seat.invite);

export class Author {
  #file = html("h2", {}, "Spec");
  #lines = html("ol", { tabindex: 0, "aria-label": "Spec" });
  #loaded = false;
  #reloading = 0;
  /** @type {State | undefined} */
  #state;
  /** Why the files of a revision load but do not start. @type {{revision?: number, refusal: Refusal} | undefined} */
  #failure;
  /** @type {number | undefined} */
  #lit;
  element = html("section", { class: "panel spec", hidden: true }, this.#file, this.#lines);
  /** Stands above the table, so that a fault is seen with the panel closed. */
  findings = html("div", { class: "findings", role: "status" });

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
  }

  /** @param {State} state @param {State} shown The same, or a step of the replay. */
  update(state, shown) {
    const { source } = (this.#state = state);
    this.#drawFindings(state);
    if (source?.changed && !isShared(state) && source.revision !== this.#reloading) {
      this.#reloading = source.revision;
      this.#reload({ keep_moves: true });
    }
    this.#lit = shown.element?.line;
    if (!this.element.hidden) this.#show().catch(notify);
  }

  /** @param {State} state */
  #drawFindings(state) {
    const { source } = state;
    const refusal = this.#failure?.revision === source?.revision ? this.#failure?.refusal : undefined;
    redraw(this.findings, [source, refusal?.message], () => [
      ...showFindings(source?.findings),
      ...(refusal ? showRefusal(refusal) : []),
      source?.changed && isShared(state) && html("p", { class: "finding" }, "The game's files have changed. ", button("Start again with them", () => this.#reload({}))),
    ]);
  }

  /** @param {object} how */
  #reload(how) {
    const revision = this.#state?.source?.revision;
    this.connection.post("again", how).then((/** @type {Links} */ links) => {
      location.replace(`#${links.host}`);
      notify("The game was reloaded.");
    }, (error) => {
      if (!(error instanceof Refusal) || error.code !== "game-error" || !this.#state) return notify(error);
      this.#failure = { revision, refusal: error };
      this.#drawFindings(this.#state);
    });
  }

  async #show() {
    const list = this.#lines;
    if (!this.#loaded) {
      this.#loaded = true;
      /** @type {{file: string, text: string}} */
      const { file, text } = await this.connection.get("spec");
      this.#file.textContent = file;
      fill(list, ...text.trimEnd().split(/\r\n?|\n/).map((line) => html("li", {}, ...highlight(line))));
    }
    const line = /** @type {HTMLElement | undefined} */ (list.children[(this.#lit ?? 0) - 1]);
    if (line?.hasAttribute("aria-current")) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    if (line) list.scrollTop = set(line, { "aria-current": "step" }).offsetTop - list.clientHeight / 2;
  }
}
