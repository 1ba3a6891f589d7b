// The screen of one match.
import { Connection, Refusal } from "./api.js";
import { Author } from "./author.js";
import { Palette, painted } from "./colours.js";
import { Admin, Pace } from "./controls.js";
import { button, fill, html, notify, redraw, set } from "./dom.js";
import { topBar, showFailure, titleOf } from "./frame.js";
import { afterword, instruction, namesOf } from "./headline.js";
import { History, Log } from "./log.js";
import { callByName, withNames } from "./names.js";
import { showAnswer, showLinks, showLiveOptions, showPlacings, showQueries } from "./panels.js";
import { remember } from "./recent.js";
import { Replay } from "./replay.js";
import { Stage } from "./stage.js";
/** @import { State } from "./types.js" */

/** With more seats than this, only those with something to show have a panel. */
const MOST_NAMES = 12;

class Table {
  /** @type {State | undefined} */
  #state;
  #history = new History();
  #palette = new Palette([]);
  #moving = false;
  #frame = 0;
  #log = new Log();
  #title = html("span");
  #instruction = html("p", { class: "instruction", role: "status" });
  #offline = html("p", { class: "offline", role: "status", hidden: true }, "The connection is lost. Reconnecting…");
  #fault = html("pre", { class: "finding error", role: "alert" });
  #placings = html("div", { class: "placings" });
  #cover = html("div", { class: "cover" });
  #about = html("section", { class: "panel about", hidden: true });
  #links = html("section", { class: "panel", hidden: true });
  #options = html("section", { class: "panel" });
  #queries = html("section", { class: "panel queries" });
  #answer = html("section", { class: "panel answer", "aria-live": "polite" });

  /** @param {HTMLElement} screen @param {string} token */
  constructor(screen, token) {
    this.screen = screen;
    this.token = token;
    this.connection = new Connection(token, {
      state: (state, first) => {
        // The server may have lost its last moves in a power cut, or been given a backup.
        if (first && this.#state && state.version < this.#state.version) {
          this.#forget();
          this.#state.version = state.version;
        }
        this.#receive(state, true);
      },
      cabinet: (cabinet) => {
        if (this.#state) this.#state.cabinet = cabinet;
        if (!this.replay.state) this.stage.showCabinet(cabinet);
      },
      online: (is) => (this.#offline.hidden = is),
      gone: (why) => {
        if (why.code === "not-found") remember(token);
        showFailure(screen, why);
      },
    });
    this.stage = new Stage(this.connection, { play: (action, args) => this.#play(action, args), ask: this.#ask });
    /** @type {Replay} */
    this.replay = new Replay(this.connection, () => this.#draw());
    this.author = new Author(this.connection);
    this.pace = new Pace(this.#send);
    this.admin = new Admin((what, body) => this.#send(what, { ...body, version: this.#state?.version ?? 0 }));
    this.undo = button("Undo", () => this.#send("undo", { version: this.#state?.version ?? 0 }));
    this.toggles = new Map([
      this.#toggle("Replay", this.replay.element, () => this.replay.toggle()),
      this.#toggle("Rules", this.#about), this.#toggle("Share", this.#links), this.#toggle("Spec", this.author.element),
    ]);
    this.game = html("div", { class: "game" },
      html("main", {}, this.author.findings, html("div", { class: "banner" }, this.#instruction, this.#log.latest), this.#fault, this.#placings,
        this.replay.element, this.stage.element, html("div", { class: "host" }, this.admin.element, this.pace.element)),
      html("aside", {}, this.#about, this.#links, this.#answer, this.author.element, this.#log.element, this.#options, this.#queries));
    this.connection.open();
  }

  /** @param {string} name @param {HTMLElement} panel @param {() => void} [toggle] @returns {[HTMLElement, HTMLElement]} */
  #toggle(name, panel, toggle = () => (panel.hidden = !panel.hidden)) {
    return [panel, button(name, () => {
      toggle();
      this.#draw();
      if (!panel.hidden) panel.scrollIntoView({ block: "nearest" });
    })];
  }

  /** @param {string} what @param {object} body */
  #send = async (what, body) => {
    try {
      const state = await this.connection.post(what, body);
      notify();
      this.#receive(state, false);
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.state) this.#receive(error.state, false);
      notify(error);
      return false;
    }
  };

  /** @param {string} text */
  #ask = (text) => this.connection.post("query", { text }).then(({ view = [] }) => {
    callByName(view, this.#state?.seats ?? []);
    showAnswer(this.#answer, text, view, this.#palette);
  }, notify);

  /** @param {string} action @param {string[]} args */
  async #play(action, args) {
    const { version = 0, prompt } = this.#state ?? {};
    // The same move sent twice would only be refused as stale.
    if (this.#moving || !prompt) return;
    this.#moving = true;
    const passes = action === "pass" && prompt.can_pass;
    await this.#send("move", { version, seat: prompt.seat, ...(passes ? { pass: true } : { action, args }) });
    this.#moving = false;
  }

  /** @param {State} state @param {boolean} live It came over the socket, which has the last word on a version. */
  #receive(state, live) {
    const last = this.#state;
    state.version ??= 0;
    const sameKnowledge = !last || !state.game.secrets || state.viewer === last.viewer;
    if (!sameKnowledge && !live) return;
    if (!sameKnowledge) this.#forget();
    if (last && sameKnowledge && state.version < last.version + (live ? 0 : 1)) return;
    this.#history.add(withNames(state));
    this.#state = state;
    this.#moving = false;
    if (!last) this.#open(state);
    if (!last || Boolean(state.result) !== Boolean(last.result)) {
      remember(this.token, state.result ? undefined : { token: this.token, title: titleOf(state.game), players: namesOf(state.seats) });
      if (state.result) scrollTo({ top: 0 });
    }
    if (state.next && state.role === "host") remember(this.token);
    this.replay.reach(state.version);
    if (state.pace_per === "report" && last && !state.prompt && !state.game.secrets) this.#drawSoon();
    else this.#draw();
  }

  /** Draws only the newest state in each frame, so that fast bots cannot leave a slow browser behind. */
  #drawSoon() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.screen.isConnected) this.#draw();
    });
  }

  /** Drops all that the page has been told, as when the screen passes to somebody else. */
  #forget() {
    this.#history = new History();
    fill(this.#answer);
    if (!this.replay.element.hidden) this.replay.toggle();
  }

  /** @param {State} state */
  #open({ game, links, seats, source, version }) {
    this.#title.textContent = titleOf(game);
    // A world that runs by itself has its pause within reach, above the map and charts.
    if (game.pace_per === "report") this.stage.element.before(set(this.pace.element, { class: "pace above" }));
    fill(this.#about, html("h2", {}, "Rules"), html("p", {}, game.about ?? "This game does not describe itself."));
    this.#links.hidden = !links || !seats.some((seat) => seat.invite) || version > 20;
    this.author.element.hidden = !source;
    set(/** @type {HTMLElement} */ (this.toggles.get(this.#links)), { hidden: !links });
    fill(this.screen, topBar(this.#title, this.undo, ...this.toggles.values()), this.#offline, this.#cover, this.game);
  }

  #draw() {
    const live = this.#state;
    if (!live) return;
    const state = this.replay.state ?? live;
    const history = this.replay.state ? new History().add(state) : this.#history;
    const palette = (this.#palette = new Palette(state.seats.map((seat) => seat.label), state.scene?.seat_colours));
    const position = { state, palette, statistics: history.statistics };
    document.title = `${live.prompt ? "● " : ""}${titleOf(live.game)}`;
    set(document.body, { "--tint": palette.css(state.scene?.background) });
    const [headline, aside] = [instruction(state), afterword(state)];
    redraw(this.#instruction, [headline, aside], () => [headline, aside && html("small", {}, ` ${aside}`)]);
    redraw(this.#fault, state.fault, () => [state.fault]);
    redraw(this.#placings, [state.result, state.next], () => showPlacings(state, palette, this.token));
    this.#drawCover(live);
    this.stage.update({ ...position, state: { ...state, prompt: this.stage.devices.takeOver(state) } });
    this.#log.update(history, position);
    this.#drawControls(live);
    this.author.update(live, state);
    const has = (/** @type {string} */ layout) => state.scene?.parts?.some((part) => part.layout === layout && !part.seat);
    set(this.game, {
      "data-version": state.version ?? 0, "data-spec": !this.author.element.hidden, "data-cabinet": Boolean(state.cabinet),
      "data-world": has("board") && has("chart"), "data-watching": !state.mine?.length, "data-crowd": state.seats.length > MOST_NAMES,
    });
  }

  /** @param {State} state */
  #drawControls(state) {
    const replaying = !this.replay.element.hidden;
    const options = state.role === "host" && !state.result ? (state.game.options ?? []).filter((option) => option.live) : [];
    set(this.undo, { disabled: !state.can_undo || replaying || !this.#cover.hidden, hidden: state.role === "spectator" });
    for (const [panel, toggle] of this.toggles) set(toggle, { "aria-pressed": String(!panel.hidden) });
    this.pace.update(state);
    this.admin.update(replaying ? { ...state, admin: undefined } : state);
    redraw(this.#links, state.links, () => showLinks(state, this.#palette));
    redraw(this.#options, options, () => showLiveOptions(options, this.#send));
    redraw(this.#queries, state.game.queries, () => showQueries(state.game.queries ?? [], this.#ask));
  }

  /** Hides the table while the screen passes to somebody with other secrets. @param {State} state */
  #drawCover({ handover, viewer, seats }) {
    const next = handover && handover !== viewer ? seats[handover - 1] : undefined;
    this.game.hidden = Boolean(next);
    this.#cover.hidden = !next;
    redraw(this.#cover, next, () => next ? [
      html("h2", {}, `Pass the screen to ${next.name}.`),
      button(`I am ${next.name}`, () => this.connection.open(next.seat), { class: "primary", ...painted(this.#palette.seat(next.seat)) }),
    ] : []);
  }
}

/** @param {HTMLElement} screen @param {string} token @param {AbortSignal} leaving */
export function showTable(screen, token, leaving) {
  const table = new Table(screen, token);
  table.stage.devices.listen(leaving);
  leaving.addEventListener("abort", () => table.connection.close());
}
