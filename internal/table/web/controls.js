// The host's controls below the table: the bots' pace and the field for admin commands.
import { button, form, html, set } from "./dom.js";
/** @import { State } from "./types.js" */

/** Sends a request, and says whether it was accepted. @typedef {(what: string, body: object) => Promise<boolean>} Send */

const USUAL_PACE = [10, 1010];
const REPORT_PACE = [0, 10000];

export class Pace {
  #paused = false;
  #sliding = false;
  #figure = html("output");

  /** @param {Send} send */
  constructor(send) {
    /** @type {HTMLInputElement} */
    this.slider = html("input", {
      type: "range", step: 1, "aria-label": "Pause between the bots' moves",
      input: () => this.#show(true),
      change: () => send("pace", { pace: this.slider.valueAsNumber }).then(() => (this.#sliding = false)),
    });
    this.pause = button("Pause", () => send("pace", { paused: !this.#paused }));
    this.element = html("div", { class: "pace" }, html("span", {}, "Bot speed"), html("small", {}, "fast"), this.slider, html("small", {}, "slow"), this.#figure, this.pause);
  }

  /** @param {boolean} sliding */
  #show(sliding) {
    const pause = this.slider.valueAsNumber;
    this.#sliding = sliding;
    this.#figure.textContent = pause === 0 ? "no pause" : pause >= 2000 ? `${(pause / 1000).toFixed(1)} s` : `${pause} ms`;
    set(this.slider, { "aria-valuetext": this.#figure.textContent });
  }

  /** @param {State} state */
  update({ role, seats, scene, pace = 0, pace_per: per, paused = false, cabinet, result }) {
    const [min, max] = scene?.pace ?? (per === "report" ? REPORT_PACE : USUAL_PACE);
    const hasBots = seats.some((seat) => !seat.person);
    this.element.hidden = role !== "host" || Boolean(result);
    set(this.slider, { min, max, step: max - min > 2000 && (max - min) % 100 === 0 ? 100 : 1, disabled: !hasBots });
    this.pause.disabled = !hasBots && !cabinet;
    this.#paused = paused;
    this.pause.textContent = paused ? "Resume" : "Pause";
    if (this.#sliding) return;
    this.slider.valueAsNumber = pace;
    this.#show(false);
  }
}

export class Admin {
  #commands = html("datalist", { id: "admin-commands" });
  #input = html("input", { "aria-label": "Admin command", placeholder: "Command", list: this.#commands.id, autocomplete: "off", autocapitalize: "off" });
  #button = html("button", {}, "Admin");
  #offered = false;
  /** The field was disabled while it had the focus. */
  #interrupted = false;

  /** @param {Send} send */
  constructor(send) {
    const run = async () => {
      const text = this.#input.value;
      this.#input.focus();
      if ((await send("admin", { text })) && this.#input.value === text) this.#input.value = "";
    };
    this.element = set(form(run, this.#input, this.#button, this.#commands), { class: "admin" });
  }

  /** @param {State} state */
  update({ role, admin, scene, result }) {
    this.#offered ||= Boolean(admin || scene?.admin);
    this.element.hidden = role !== "host" || !this.#offered || Boolean(result);
    const resumes = admin && this.#interrupted;
    this.#interrupted = !admin && (this.#interrupted || document.activeElement === this.#input);
    this.#input.disabled = this.#button.disabled = !admin;
    if (resumes && !document.activeElement?.matches("input, select")) this.#input.focus({ preventScroll: true });
    this.#commands.replaceChildren(...(admin?.offers ?? []).map(({ action, help }) => html("option", { value: action }, help)));
  }
}
