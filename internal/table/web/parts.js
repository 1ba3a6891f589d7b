// Lays out a scene: its parts on the table, and a panel for each seat.
import { showChart } from "./chart.js";
import { inkOn, painted } from "./colours.js";
import { arrange, html, label, redraw, set, svg } from "./dom.js";
import { SQUARE } from "./shapes.js";
import { isWide, onItsSide } from "./sideways.js";
import { Layer, keyMaker } from "./things.js";
import { showValue } from "./values.js";
/** @import { Palette } from "./colours.js" */
/** @import { Part, Row, Seat, State } from "./types.js" */

/** @typedef {{state: State, palette: Palette, statistics: Map<string, Row[]>}} Position */

const MARGIN = 0.15;

class PartView {
  #title = html("h3");

  /** @param {string} layout */
  constructor(layout) {
    this.content = layout === "board" ? svg("svg", { role: "group" }) : html("div");
    this.content.classList.add("content");
    this.element = html("section", { class: `part ${layout}` }, this.#title, this.content);
    this.layer = new Layer(this.content, layout === "row");
  }

  /** @param {Part} part @param {Position} position */
  update(part, { state, palette, statistics }) {
    this.element.classList.toggle("tall", Boolean(part.sideways) && !isWide());
    if (part.sideways && isWide()) part = onItsSide(part);
    const { chart, value, width = 0, height = 0 } = part;
    const colour = palette.css(part.colour);
    this.#title.textContent = label(part.title ?? chart?.y ?? "");
    set(this.element, { "--ground": colour, "--letters": inkOn(colour) });
    this.element.classList.toggle("grounded", Boolean(colour));
    this.element.classList.toggle("line", value?.shape === "text");
    if (chart) {
      const rows = statistics.get(chart.statistic) ?? [];
      redraw(this.content, [chart, rows.length, rows.at(-1)], () => showChart(chart, rows, state.seats, palette));
    } else if (value) {
      this.element.hidden = value.shape === "list" && !value.items?.length;
      redraw(this.content, value, () => [showValue(value, palette)]);
    } else {
      this.layer.update(part.things ?? [], palette);
    }
    if (part.layout !== "board") return;
    const box = [0.5 - MARGIN, 0.5 - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN];
    set(this.content, { viewBox: box.map((n) => n * SQUARE).join(" "), "aria-label": part.title ?? "Board" });
    set(this.element, { "--across": box[2], "--down": box[3] });
  }
}

class SeatPanel {
  heading = html("h2");
  parts = html("div", { class: "parts" });
  element = html("section", { class: "seat" }, this.heading, this.parts);

  /** @param {Seat} seat @param {Position} position */
  update({ seat, name, label: role = `Seat ${seat}`, person, kind }, { state, palette }) {
    const asked = Boolean(state.asked?.includes(seat));
    const you = seat === state.viewer && state.mine?.length === 1;
    const tag = [role !== name && role, you && "you", !person && (kind === "default" ? "bot" : `${kind} bot`)].filter(Boolean).join(", ");
    set(this.element, { ...painted(palette.seat(seat)), "aria-current": asked && "true" });
    redraw(this.heading, [name, tag], () => [html("span", { class: "dotted" }, name), tag && html("small", {}, tag)]);
  }
}

/** Whether a part is too large for a panel above the table. @param {Part} part */
const isBulky = (part) => part.layout !== "row" || Boolean(part.things?.some((thing) => thing.shape === "card" && (thing.caption || thing.things)));

export class Parts {
  /** @type {Map<string, PartView>} */
  #views = new Map();
  /** @type {SeatPanel[]} */
  #panels = [];
  // These stay true, so that the layout does not jump when a hand runs out.
  #hasCards = false;
  #bulky = false;
  #above = html("div", { class: "seats" });
  #middle = html("div", { class: "parts middle" });
  #own = html("div", { class: "seats own" });
  #below = html("div", { class: "seats" });
  #charts = html("div", { class: "parts charts" });
  /** The place of the prompt, within easy reach of the player's own things. */
  prompt = html("div", { class: "prompt", role: "group", "aria-label": "Your move" });
  element = html("div", { class: "scene" }, this.#above, this.#middle, this.#own, this.prompt, this.#below, this.#charts);

  /** @param {Position} position */
  update(position) {
    const { seats, scene } = position.state;
    const parts = scene?.parts ?? [];
    /** @type {Map<string, PartView>} */
    const views = new Map();
    const keyOf = keyMaker();
    const elements = parts.map((part) => {
      const key = keyOf(JSON.stringify([part.layout, part.seat, part.title]));
      const view = this.#views.get(key) ?? new PartView(part.layout);
      views.set(key, view);
      view.update(part, position);
      return view.element;
    });
    this.#views = views;
    const where = (/** @type {(part: Part) => unknown} */ test) => elements.filter((_, i) => test(parts[i]));
    arrange(this.#middle, where((part) => !part.seat && !part.chart));
    arrange(this.#charts, where((part) => !part.seat && part.chart));

    const panels = seats.map((seat, i) => {
      const panel = (this.#panels[i] ??= new SeatPanel());
      panel.update(seat, position);
      arrange(panel.parts, where((part) => part.seat === seat.seat));
      return panel.element;
    });
    this.#seatPanels(panels, position.state);
    this.element.classList.toggle("felted", parts.every((part) => part.seat || part.layout !== "board"));
  }

  /** A player with cards sits at the near side of the table. @param {HTMLElement[]} panels @param {State} state */
  #seatPanels(panels, { scene, viewer = 0, mine, game }) {
    const seated = scene?.parts?.filter((part) => part.seat) ?? [];
    this.#hasCards ||= seated.some((part) => part.things?.some((thing) => thing.shape === "card"));
    this.#bulky ||= seated.some(isBulky);
    // At a shared screen without secrets the viewer changes with every turn, and panels should stay put.
    if (this.#hasCards && viewer > 0 && (mine?.length === 1 || game.secrets)) {
      const others = [...panels.slice(viewer), ...panels.slice(0, viewer - 1)];
      arrange(this.#own, [panels[viewer - 1]]);
      arrange(this.#bulky ? this.#below : this.#above, others);
    } else {
      arrange(this.#bulky && this.#hasCards ? this.#below : this.#above, panels);
    }
    this.#above.classList.toggle("own", !this.#hasCards && panels.length <= 4);
  }

  things() {
    return [...this.#views.values()].flatMap((view) => [...view.layer.all()]);
  }

  /** The heading of each seat's panel. */
  headings() {
    return this.#panels.map((panel) => panel.heading);
  }
}
