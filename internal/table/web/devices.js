// Makes things work as pictures of a cabinet's devices.
import { notify, set } from "./dom.js";
import { ArrowKeys, leaning, readingTowards } from "./joystick.js";
import { sizeOf } from "./shapes.js";
import { thingsAt } from "./things.js";
/** @import { Connection } from "./api.js" */
/** @import { Palette } from "./colours.js" */
/** @import { Drawn } from "./things.js" */
/** @import { Cabinet, Device, State, Thing, Trigger } from "./types.js" */

/** How far a joystick's knob leans, as a share of its width. */
const LEAN = 0.3;

/** @param {Thing[]} things @returns {(string | undefined)[]} */
const pictured = (things = []) => things.flatMap((thing) => [thing.device, ...pictured(thing.things)]);

/** Browsers may ignore touch-action inside a drawing. @param {Event} event */
const keepFromScrolling = (event) => event.target instanceof Element && event.target.closest("[data-device]") && event.preventDefault();

export class Devices {
  /** @type {Map<string, Device>} */
  #devices = new Map();
  /** Those that would make the viewer's move now. @type {Trigger[]} */
  #triggers = [];
  /** @type {{device: Device, drawn: Drawn, reading: string, from?: number[]} | undefined} */
  #held;
  /** Each motor's angle with its whole revolutions, so that it never spins back. @type {WeakMap<Drawn, number>} */
  #angles = new WeakMap();
  /** @type {Set<Drawn>} */
  #shown = new Set();
  /** Inputs go one at a time, so that a release cannot overtake its press. */
  #sending = Promise.resolve();

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
  }

  /** Lets a joystick be dragged and worked by keys. @param {AbortSignal} signal Ends that. */
  listen(signal) {
    const arrows = new ArrowKeys(() => this.#live("joystick")[0]?.device, (name, reading) => this.#send(name, reading));
    const first = { signal, capture: true };
    addEventListener("keydown", (event) => arrows.down(event) || this.#pressByEnter(event), first);
    addEventListener("keyup", (event) => arrows.up(event), first);
    addEventListener("pointermove", (event) => this.#drag(event), { signal });
    addEventListener("pointerup", () => this.release(), { signal });
    addEventListener("blur", () => {
      arrows.letGo();
      this.release();
    }, { signal });
  }

  /** @param {Cabinet | undefined} cabinet */
  update(cabinet) {
    this.#devices = new Map(cabinet?.devices?.map((device) => [device.name, device]));
    for (const { thing, element } of this.#shown) {
      if (!this.#devices.has(thing.device ?? "")) set(element, { "data-device": false, "data-name": false, "data-active": false, "data-live": false, "aria-pressed": false });
    }
    this.#shown.clear();
  }

  /** Returns the prompt without the actions that the pictured controls, or the cabinet's clock, see to. @param {State} state */
  takeOver({ prompt, scene }) {
    const names = new Set(prompt?.triggers && scene?.parts?.flatMap((part) => pictured(part.things)).filter(Boolean));
    this.#triggers = prompt?.triggers?.filter(({ device }) => (device ? names.has(device) : names.size > 0)) ?? [];
    const worked = (/** @type {string} */ action) => new Set(this.#triggers.filter((trigger) => trigger.action === action).map(({ args }) => String(args))).size;
    return prompt && { ...prompt, offers: prompt.offers?.filter(({ action, count }) => worked(action) < count) };
  }

  /** The triggers on one kind of control. @param {string} kind */
  #live(kind) {
    return this.#triggers.filter(({ device = "" }) => this.#devices.get(device)?.kind === kind);
  }

  /** The device that a click on a thing works. @param {Drawn} drawn */
  control({ thing }) {
    const device = this.#devices.get(thing.device ?? "");
    return device?.readings ? device : undefined;
  }

  /** @param {Drawn} drawn @param {Palette} palette */
  show(drawn, palette) {
    const { thing, element, body } = drawn;
    const device = this.#devices.get(thing.device ?? "");
    if (!device) return;
    this.#shown.add(drawn);
    if (device.kind === "joystick") element.addEventListener("touchstart", keepFromScrolling, { passive: false });
    if (device.kind === "motor") this.#turn(drawn, device.turned ?? 0);
    if (device.kind === "display" && body.textContent !== (device.text ?? "")) drawn.paint({ ...thing, text: device.text }, palette);
    if (isKnob(drawn, device)) body.style.translate = leaning(device.reading).map((way) => `${way * LEAN * sizeOf(thing).width}px`).join(" ");
    const active = thing.reading ? device.reading === thing.reading : ["on", "pressed"].includes(device.reading ?? "");
    const live = this.#triggers.some((trigger) => trigger.device === device.name && (!thing.reading || !trigger.reading || trigger.reading === thing.reading));
    set(element, {
      "data-device": device.kind, "data-name": device.name, "data-active": Boolean(active || device.lit), "data-live": live,
      "aria-pressed": device.readings && String(active), "--colour": palette.css(thing.colour),
    });
  }

  /** @param {Drawn} drawn @param {number} turned */
  #turn(drawn, turned) {
    const angle = turned + Math.round((this.#angles.get(drawn) ?? turned) - turned);
    this.#angles.set(drawn, angle);
    drawn.body.style.rotate = `${angle}turn`;
  }

  /** @param {Drawn} drawn */
  press(drawn) {
    const device = this.control(drawn);
    if (!device?.readings) return;
    const [rest, worked] = device.readings;
    const latches = device.kind === "switch";
    const reading = drawn.thing.reading ?? (isKnob(drawn, device) || (latches && device.reading !== rest) ? rest : worked);
    this.release();
    this.#send(device.name, reading);
    if (!latches) this.#held = { device, drawn, reading };
  }

  /** A joystick follows its knob, or the pointer from one of its pictures to the next. @param {PointerEvent} event */
  #drag({ clientX: x, clientY: y, buttons }) {
    const held = this.#held;
    if (held?.device.kind !== "joystick" || !buttons) return;
    const [fromX, fromY] = (held.from ??= [x, y]);
    const under = [...thingsAt(document.elementFromPoint(x, y))].find(({ thing }) => thing.device === held.device.name);
    const reading = isKnob(held.drawn, held.device) ? readingTowards(x - fromX, y - fromY) : under && (under.thing.reading ?? "centre");
    if (reading && reading !== held.reading) this.#send(held.device.name, (held.reading = reading));
  }

  release() {
    if (this.#held?.device.readings) this.#send(this.#held.device.name, this.#held.device.readings[0]);
    this.#held = undefined;
  }

  /** Where all buttons would make the same move, Enter presses one, unless the focus has a use for it. @param {KeyboardEvent} event */
  #pressByEnter(event) {
    const { key, repeat, target } = event;
    const unused = target instanceof Element && target.matches('body, [data-device="joystick"], [data-device="button"]:not([data-live])');
    const moves = new Set(this.#live("button").map(({ action, args }) => `${action} ${args}`));
    const [drawn] = thingsAt(document.querySelector('[data-device="button"][data-live]'));
    if (key !== "Enter" || repeat || !unused || moves.size !== 1 || !drawn) return;
    event.stopPropagation();
    drawn.element.focus();
    this.press(drawn);
  }

  /** @param {string} device @param {string} reading */
  #send(device, reading) {
    this.#sending = this.#sending.then(() => this.connection.post("input", { device, reading })).catch(notify);
  }
}

/** @param {Drawn} drawn @param {Device} device */
const isKnob = ({ thing }, { kind }) => kind === "joystick" && !thing.reading;
