// Steps through the match so far.
import { button, html, notify } from "./dom.js";
import { withNames } from "./names.js";
/** @import { Connection } from "./api.js" */
/** @import { State } from "./types.js" */

export class Replay {
  #count = html("output");
  /** @type {HTMLInputElement} */
  #slider = html("input", { type: "range", min: 0, "aria-label": "Step", input: () => this.#go(this.#slider.valueAsNumber) });
  #fetching = false;
  /** The step being looked at. @type {State | undefined} */
  state;

  /** @param {Connection} connection @param {() => void} changed */
  constructor(connection, changed) {
    this.connection = connection;
    this.changed = changed;
    /** @param {string} sign @param {string} name @param {number} steps */
    const stepper = (sign, name, steps) => button(sign, () => this.#go(this.#slider.valueAsNumber + steps), { "aria-label": name, title: name });
    this.element = html("div", { class: "replay", role: "group", "aria-label": "Replay", hidden: true },
      stepper("«", "First step", -1e9), stepper("‹", "Previous step", -1), this.#slider, stepper("›", "Next step", 1), stepper("»", "Last step", 1e9), this.#count);
  }

  /** @param {number} steps */
  reach(steps) {
    this.#slider.max = String(steps);
  }

  toggle() {
    this.element.hidden = !this.element.hidden;
    this.state = undefined;
    if (!this.element.hidden) this.#go(Number(this.#slider.max));
    this.changed();
  }

  /** Only one request is under way, however fast the slider moves. @param {number} wanted */
  async #go(wanted) {
    this.#slider.valueAsNumber = wanted;
    if (this.#fetching) return;
    const step = this.#slider.value;
    this.#fetching = true;
    const state = await this.connection.get("replay", [["step", step]]).catch(notify);
    this.#fetching = false;
    if (this.element.hidden || !state) return;
    this.state = withNames(state);
    this.#count.textContent = `${step} of ${this.#slider.max}`;
    this.changed();
    if (step !== this.#slider.value) this.#go(this.#slider.valueAsNumber);
  }
}
