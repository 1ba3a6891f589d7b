// Makes a scene playable: lights the legal moves, and takes clicks and keys.
import { Devices } from "./devices.js";
import { html, redraw, set } from "./dom.js";
import { followArrow, regainFocus } from "./focus.js";
import { Parts } from "./parts.js";
import { Picker } from "./picker.js";
import { showPrompt } from "./prompt.js";
import { watchWidth } from "./sideways.js";
import { thingsAt } from "./things.js";
/** @import { Connection } from "./api.js" */
/** @import { Position } from "./parts.js" */
/** @import { Drawn } from "./things.js" */
/** @import { Cabinet } from "./types.js" */

/** A short hint that only names the cell under the pointer is left to screen readers. */
const TRIVIAL_HINT = 12;

export class Stage {
  #parts = new Parts();
  #hint = html("div", { class: "hint", "aria-hidden": "true" });
  #remark = html("p", { class: "remark", role: "status" });
  /** @type {Drawn[]} */
  #things = [];
  /** @type {Drawn[]} */
  #dependents = [];
  /** @type {Position | undefined} */
  #position;
  /** @type {Picker | undefined} */
  #picker;
  #decision = "";
  /** The things clicked for the move being built, or else the one being looked at. @type {Drawn[]} */
  #chosen = [];
  /** @type {Drawn[]} */
  #pointed = [];
  #byKeyboard = false;

  /**
   * @param {Connection} connection
   * @param {{play(action: string, args: string[]): void, ask(query: string): void}} table
   */
  constructor(connection, table) {
    this.connection = connection;
    this.table = table;
    this.devices = new Devices(connection);
    const release = () => this.devices.release();
    this.element = html("div", {
      class: "stage",
      click: (event) => this.#click(event.target),
      keydown: (event) => this.#key(event),
      pointerdown: (event) => this.#press(event.target, false),
      pointerover: (event) => this.#point(event.target),
      focusin: (event) => this.#byKeyboard && this.#point(event.target),
      pointerleave: (event) => event.pointerType === "touch" || this.#point(null),
      pointerup: release, pointercancel: release, mouseleave: release, keyup: release, focusout: () => this.#byKeyboard && release(),
    }, this.#remark, this.#parts.element, this.#hint);
    watchWidth(this.element, () => this.#position && this.update(this.#position));
  }

  /** @param {Position} position */
  update(position) {
    const { version, prompt, scene, cabinet } = position.state;
    this.#position = position;
    this.#parts.update(position);
    this.#things = this.#parts.things();
    this.#dependents = this.#things.filter(({ thing }) => thing.with);
    const decision = JSON.stringify([version, prompt?.seat]);
    if (decision !== this.#decision) {
      if (this.#picker?.path) this.#chosen = [];
      this.#hint.textContent = "";
      this.#decision = decision;
      this.#picker = new Picker(prompt, scene?.kinds ?? {}, {
        play: (action, args) => {
          this.#chosen = [];
          this.table.play(action, args);
        },
        changed: () => this.#light(),
        list: (action, args) => this.#list(action, args),
      });
    }
    this.showCabinet(cabinet);
    this.#light();
  }

  /** @param {Cabinet | undefined} cabinet */
  showCabinet(cabinet) {
    this.devices.update(cabinet);
    this.#remark.hidden = !cabinet;
    redraw(this.#remark, cabinet?.remark, () => [cabinet?.remark]);
    for (const drawn of this.#things) if (drawn.thing.device && this.#position) this.devices.show(drawn, this.#position.palette);
  }

  /** @param {string} action @param {string[]} args @returns {Promise<string[] | undefined>} */
  async #list(action, args) {
    const answer = await this.connection.get("values", [["action", action], ...args.map((arg) => ["arg", arg])]).catch(() => undefined);
    return answer && !answer.more ? (answer.values ?? []).map(String) : undefined;
  }

  #light() {
    const [picker, seats] = [this.#picker, this.#position?.state.seats];
    if (!picker || !seats) return;
    const lookedAt = new Set(this.#dependents.map(({ thing }) => thing.with));
    for (const drawn of this.#things) {
      const { thing, element, name } = drawn;
      const legal = Boolean(picker.onward(thing));
      const chosen = this.#chosen.includes(drawn);
      const works = legal || Boolean(this.devices.control(drawn)) || (!picker.path && lookedAt.has(thing.id));
      const clickable = works || Boolean(thing.query || picker.afresh(thing)) || lookedAt.has(thing.id);
      const barred = Boolean(thing.move || thing.pick) && !legal && !chosen;
      for (const [style, on] of Object.entries({ legal, chosen, clickable, barred, inert: !clickable && !thing.hint && !thing.things })) element.classList.toggle(style, on);
      if (element instanceof HTMLButtonElement) {
        element.disabled = !clickable;
        continue;
      }
      if (works || chosen) drawn.outline();
      set(element, { tabindex: works && 0, role: works ? "button" : Boolean(name) && (thing.things ? "group" : "img"), "aria-label": name || undefined });
    }
    this.#parts.headings().forEach((heading, i) => {
      const legal = Boolean(picker.onward(seatThing(i)));
      set(heading, { class: legal && "legal", tabindex: legal && 0, role: legal && "button" });
    });
    const clickable = this.#things.map(({ thing }) => thing).filter((thing) => !thing.with && (thing.move || thing.pick));
    const listed = picker.current.offers.map((offer) => (offer.moves || offer.unrestricted ? 0 : picker.values(offer, picker.current.args)?.size));
    const path = picker.path && [picker.path.args, picker.path.offers.map(({ action }) => action)];
    redraw(this.#parts.prompt, [this.#decision, path, listed], () => showPrompt(picker, clickable, seats));
    this.#reveal();
    if (this.#byKeyboard) regainFocus(this.element);
  }

  /** Shows the things that go with what is chosen or pointed at. */
  #reveal() {
    const ids = new Set([...this.#chosen, ...this.#pointed].map(({ thing }) => thing.id));
    for (const { thing, element } of this.#dependents) element.classList.toggle("away", !ids.has(thing.with));
  }

  /** @param {EventTarget | null} target */
  #point(target) {
    this.#pointed = [...thingsAt(target)];
    this.#reveal();
    const hinted = this.#pointed.find(({ thing }) => thing.hint && !(thing.pick && thing.hint.includes(thing.pick.value) && thing.hint.length < TRIVIAL_HINT));
    this.#hint.textContent = hinted?.thing.hint ?? "";
    if (!hinted) return;
    const [box, stage] = [hinted.element.getBoundingClientRect(), this.element.getBoundingClientRect()];
    const left = Math.min(box.x - stage.x + (box.width - this.#hint.offsetWidth) / 2, stage.width - this.#hint.offsetWidth);
    set(this.#hint, { "--left": `${Math.max(left, 0)}px`, "--top": `${box.y - stage.y}px` });
  }

  /** @param {EventTarget | null} target */
  #click(target) {
    const picker = this.#picker;
    if (!picker || !(target instanceof Element) || !target.isConnected || this.#parts.prompt.contains(target)) return;
    const seat = this.#parts.headings().findIndex((heading) => heading.contains(target));
    if (seat >= 0) return picker.go(picker.onward(seatThing(seat)));
    const around = [...thingsAt(target)];
    const onward = around.find(({ thing }) => picker.onward(thing));
    if (onward) {
      this.#hint.textContent = ""; // It would cover the places to pick next.
      this.#chosen = picker.path ? [...this.#chosen, ...around] : around;
      return picker.go(picker.onward(onward.thing));
    }
    const again = around.length > 0 && this.#chosen.includes(around[0]);
    const fresh = again ? undefined : around.map(({ thing }) => picker.afresh(thing)).find(Boolean);
    const query = around.find(({ thing }) => thing.query)?.thing.query;
    this.#chosen = again ? [] : around.filter(({ element }) => element.classList.contains("clickable"));
    if (query && !fresh) this.table.ask(query);
    picker.go(fresh);
  }

  /** @param {EventTarget | null} target @param {boolean} byKeyboard */
  #press(target, byKeyboard) {
    this.#byKeyboard = byKeyboard;
    const control = [...thingsAt(target)].find((drawn) => this.devices.control(drawn));
    if (control) this.devices.press(control);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target } = event;
    this.#byKeyboard = true;
    followArrow(event, this.element);
    if (key === "Escape") {
      this.#chosen = [];
      this.#picker?.go();
    } else if ((key === "Enter" || key === " ") && target instanceof Element && target.matches('[role="button"], button.thing')) {
      event.preventDefault();
      if (event.repeat) return;
      this.#press(target, true);
      this.#click(target);
    }
  }
}

/** A seat's heading picks that seat. @param {number} index */
const seatThing = (index) => ({ shape: "text", pick: { kind: "seat", value: String(index + 1) } });
