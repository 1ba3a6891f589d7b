// Keeps an element for each thing from one scene to the next, so that pieces glide and focus stays.
import { painted } from "./colours.js";
import { arrange, fill, html, set, svg } from "./dom.js";
import { SQUARE, face, figure, sizeOf } from "./shapes.js";
/** @import { Palette } from "./colours.js" */
/** @import { Thing } from "./types.js" */

/** @type {WeakMap<Element, Drawn>} */
const drawnBy = new WeakMap();

/** Yields the things around an event's target, from the innermost. @param {EventTarget | null} target */
export function* thingsAt(target) {
  for (let element = target instanceof Element ? target : null; element; element = element.parentElement) {
    const drawn = drawnBy.get(element);
    if (drawn) yield drawn;
  }
}

const NOT_APPEARANCE = new Set(["x", "y", "angle", "things", "move", "pick", "query", "hint", "fade", "blink"]);

/** @param {Thing} thing */
const appearance = (thing) => JSON.stringify(thing, (key, value) => (NOT_APPEARANCE.has(key) ? undefined : value));

export class Drawn {
  #appearance = "";
  /** @type {SVGGElement | undefined} */
  #halo;
  #face = svg("g");
  /** @type {Layer | undefined} */
  inside;
  /** The part that turns and is animated, while the element holds the position. */
  body = svg("g", { class: "body" }, this.#face);

  /** @param {Thing} thing @param {boolean} inRow */
  constructor(thing, inRow) {
    this.thing = thing;
    this.inRow = inRow;
    /** @type {HTMLElement | SVGElement} */
    this.element = svg(inRow ? "svg" : "g", {}, this.body);
    if (inRow && thing.shape === "button") this.element = html("button", { type: "button" });
    if (inRow && thing.shape === "counter") this.element = html("span");
    this.element.classList.add("thing", `is-${thing.shape}`);
    drawnBy.set(this.element, this);
  }

  /** @param {Thing} thing @param {string} looks @param {Palette} palette */
  update(thing, looks, palette) {
    const { element } = this;
    this.thing = thing;
    if (looks !== this.#appearance) this.paint(thing, palette);
    this.#appearance = looks;
    element.style.opacity = thing.fade ? String(1 - thing.fade) : "";
    element.classList.toggle("blink", Boolean(thing.blink));
    if (element instanceof HTMLElement) return;
    const place = this.inRow ? "" : `translate(${(thing.x ?? 0) * SQUARE}px, ${(thing.y ?? 0) * SQUARE}px)`;
    element.style.transform = `${place} rotate(${thing.angle ?? 0}deg)`;
    if (thing.things) this.inside ??= new Layer(this.body.appendChild(svg("g", { class: "inside" })), false);
    this.inside?.update(thing.things ?? [], palette);
  }

  /** @param {Thing} thing @param {Palette} palette */
  paint(thing, palette) {
    if (this.element instanceof HTMLElement) {
      set(this.element, painted(palette.css(thing.colour)));
      fill(this.element, html("b", {}, thing.back ? "?" : thing.text), thing.caption && html("small", {}, thing.caption));
      return;
    }
    const { width, height } = sizeOf(thing);
    if (this.inRow) set(this.element, { viewBox: [-width / 2, -height / 2, width, height].join(" "), "--width": width / SQUARE });
    this.element.classList.toggle("back", Boolean(thing.back));
    const next = face(thing, palette);
    this.#face.replaceWith(next);
    this.#face = next;
    this.#halo?.remove();
    this.#halo = undefined;
  }

  /** Adds the outline that shows a legal move or the focus. Most things never need one. */
  outline() {
    this.#halo ??= this.body.appendChild(svg("g", { class: "halo" }, ...figure(this.thing, "glow"), ...figure(this.thing, "rim")));
  }

  /** What a screen reader calls it. */
  get name() {
    const { hint, text, caption, badge, back, shape, pick, move, device, reading } = this.thing;
    const words = device ? [device, reading] : back ? [badge, `${shape} face down`] : [shape === "die" && "die", text, caption, badge];
    return hint ?? (words.filter(Boolean).join(" ") || pick?.value || move?.join(" ") || "");
  }
}

/** Returns a function that tells things of the same identity apart by their order. */
export function keyMaker() {
  /** @type {Map<string, number>} */
  const twins = new Map();
  return (/** @type {string} */ identity) => {
    twins.set(identity, (twins.get(identity) ?? 0) + 1);
    return `${twins.get(identity)} ${identity}`;
  };
}

/** The things of one board, row or thing. */
export class Layer {
  /** @type {Map<string, Drawn>} */
  #drawn = new Map();

  /** @param {Element} element @param {boolean} isRow */
  constructor(element, isRow) {
    this.element = element;
    this.isRow = isRow;
  }

  /** @param {Thing[]} things @param {Palette} palette */
  update(things, palette) {
    /** @type {Map<string, Drawn>} */
    const next = new Map();
    const keyOf = keyMaker();
    for (const thing of things) {
      const looks = appearance(thing);
      const steady = thing.shape === "button" ? thing.text : looks;
      const key = keyOf(thing.id ? `${thing.shape} ${thing.id}` : `${thing.x} ${thing.y} ${steady}`);
      const drawn = this.#drawn.get(key) ?? new Drawn(thing, this.isRow);
      drawn.update(thing, looks + palette.seats, palette);
      next.set(key, drawn);
    }
    this.#drawn = next;
    arrange(this.element, [...next.values()].map((drawn) => drawn.element));
  }

  /** @returns {Generator<Drawn>} */
  *all() {
    for (const drawn of this.#drawn.values()) {
      yield drawn;
      if (drawn.inside) yield* drawn.inside.all();
    }
  }
}
