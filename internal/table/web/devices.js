// Makes things work as pictures of a cabinet's devices.
import { notify, set } from "./dom.js";
/** @import { Connection } from "./api.js" */
/** @import { Palette } from "./colours.js" */
/** @import { Drawn } from "./things.js" */
/** @import { Cabinet, Device } from "./types.js" */

export class Devices {
  /** @type {Map<string, Device>} */
  #devices = new Map();
  /** @type {Device | undefined} */
  #held;
  /** Inputs go one at a time, so that a release cannot overtake its press. */
  #sending = Promise.resolve();

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
  }

  /** @param {Cabinet | undefined} cabinet */
  update(cabinet) {
    this.#devices = new Map(cabinet?.devices?.map((device) => [device.name, device]));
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
    if (device.kind === "motor") body.style.rotate = `${device.turned ?? 0}turn`;
    if (device.kind === "display") drawn.paint({ ...thing, text: device.text }, palette);
    const active = thing.reading ? device.reading === thing.reading : device.reading !== device.readings?.[0];
    set(element, {
      "data-device": device.kind, "data-active": Boolean(device.readings ? active : device.lit),
      "aria-pressed": device.readings && String(active), "--colour": palette.css(thing.colour),
    });
  }

  /** @param {Drawn} drawn */
  press(drawn) {
    const device = this.control(drawn);
    if (!device?.readings) return;
    const [rest, worked] = device.readings;
    const latches = device.kind === "switch";
    this.release();
    this.#send(device, drawn.thing.reading ?? (latches && device.reading !== rest ? rest : worked));
    if (!latches) this.#held = device;
  }

  release() {
    if (this.#held?.readings) this.#send(this.#held, this.#held.readings[0]);
    this.#held = undefined;
  }

  /** @param {Device} device @param {string} reading */
  #send(device, reading) {
    this.#sending = this.#sending.then(() => this.connection.post("input", { device: device.name, reading })).catch(notify);
  }
}
