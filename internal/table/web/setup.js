// The screen that starts a match: who plays each seat, and the game's options.
import { Refusal, request } from "./api.js";
import { showFindings, showRefusal } from "./author.js";
import { Palette, painted } from "./colours.js";
import { arrange, button, fill, form, html, notify, select, set } from "./dom.js";
import { titleOf, topBar } from "./frame.js";
import { showOption } from "./options.js";
/** @import { Game, Links, Player, Setup } from "./types.js" */

const WATCH_INTERVAL = 1000;
const LONGEST_NAME = 40;
const FEW_SEATS = 4;
/** With more seats than this, those left open go to bots, and only the first few are in sight. */
const CROWD = 8;

/** @param {string} name @param {number} [players] @param {Record<string, string>} options @returns {Promise<Game>} */
function describe(name, players, options = {}) {
  const query = Object.entries(options).map((pair) => ["set", pair.join("=")]);
  if (players) query.push(["players", String(players)]);
  return request(`games/${encodeURIComponent(name)}?${new URLSearchParams(query)}`);
}

class SetupScreen {
  #go = html("button", { class: "primary go" }, "Go!");
  #seats = html("div", { class: "choices" });
  #findings = html("div", { class: "findings", role: "status" });
  #options = html("div", { class: "choices" });
  #asking = 0;
  #refreshed = Promise.resolve();

  /** @param {HTMLElement} screen @param {Game} game @param {Setup | undefined} last @param {(setup: Setup) => Promise<Links>} start */
  constructor(screen, game, last, start) {
    this.screen = screen;
    this.game = game;
    this.start = start;
    this.pace = last?.pace;
    /** @type {(Player | undefined)[]} */
    this.players = last?.seats ?? [];
    this.options = last?.options ?? {};
    this.draw();
  }

  draw() {
    const { game } = this;
    const counts = Array.from({ length: game.max_players - game.min_players + 1 }, (_, i) => String(game.min_players + i));
    const count = select(counts, String(game.players), { "aria-label": "Players", change: () => (this.#refreshed = this.#refresh(Number(count.value))) });
    document.title = titleOf(game);
    this.#drawSeats();
    this.#drawOptions();
    fill(this.#findings, ...showFindings(game.findings));
    fill(this.screen, topBar(titleOf(game)), html("main", { class: "sheet" },
      html("p", { class: "about" }, game.about?.split("\n")[0]), this.#findings,
      !game.broken && form(() => this.#begin(),
        html("section", {}, html("h2", {}, "Who plays?"), counts.length > 1 && html("label", { class: "option" }, html("b", {}, "Players"), count), this.#seats),
        html("section", {}, Boolean(game.options?.length) && html("h2", {}, "Options"), this.#options),
        html("footer", {}, this.#go))));
  }

  /** The seats, and the options' defaults and limits, may depend on what has been chosen. @param {number} [players] */
  async #refresh(players) {
    const asking = ++this.#asking;
    const game = await describe(this.game.name, players, this.#chosenOptions()).catch(notify);
    if (asking !== this.#asking || !game) return;
    fill(this.#findings, ...showFindings(game.findings));
    if (game.broken) return;
    const sameSeats = String(game.seat_names) === String(this.game.seat_names);
    this.game = game;
    if (!sameSeats) this.#drawSeats();
    this.#drawOptions();
  }

  #chosenOptions() {
    return Object.fromEntries(Object.entries(this.options).filter(([name]) => this.game.options?.some((option) => option.name === name)));
  }

  /** A field that has not changed is kept, as somebody may be typing in it. */
  #drawOptions() {
    const fields = (this.game.options ?? []).map((option) => {
      const key = JSON.stringify({ ...option, value: option.name in this.options || option.value });
      const kept = [...this.#options.children].find((field) => field.getAttribute("data-option") === key);
      const field = kept ?? showOption({ ...option, value: this.options[option.name] ?? option.value }, (value) => {
        this.options[option.name] = value;
        field.setAttribute("data-option", JSON.stringify({ ...option, value: true }));
        this.#refreshed = this.#refresh(this.game.min_players < this.game.max_players ? this.game.players : undefined);
      });
      field.setAttribute("data-option", key);
      return field;
    });
    arrange(this.#options, fields);
  }

  #drawSeats() {
    const labels = Array.from({ length: this.game.players }, (_, i) => this.game.seat_names?.[i] || `Seat ${i + 1}`);
    const palette = new Palette(labels);
    const choices = labels.map((name, i) => set(this.#seatChoice(i, name), painted(palette.seat(i + 1))));
    if (choices.length > CROWD) {
      const rest = choices.splice(FEW_SEATS);
      fill(this.#seats, html("p", {}, "Bots play every seat that you leave open."), ...choices,
        html("details", {}, html("summary", {}, `${rest.length} more seats`), html("div", { class: "choices" }, ...rest)));
    } else {
      fill(this.#seats, choices.length > FEW_SEATS && button("Bots for all free seats", () => this.#fillWithBots()), ...choices);
    }
    this.#checkReady();
  }

  #seated() {
    return Array.from({ length: this.game.players }, (_, i) => this.players[i] ?? { kind: this.game.bots[0] });
  }

  #fillWithBots() {
    this.players = this.#seated();
    this.#drawSeats();
  }

  #checkReady() {
    this.#go.disabled = this.game.players <= CROWD && this.#seated().some((_, i) => !this.players[i]);
  }

  /** Choosing a side disables the other, and choosing it again undoes that. @param {number} i @param {string} name */
  #seatChoice(i, name) {
    const details = html("div", { class: "details" });
    const show = () => {
      const player = this.players[i];
      const chosen = player && (this.game.bots.includes(player.kind) ? bot : person);
      for (const side of [person, bot]) set(side, { "aria-pressed": String(side === chosen), disabled: Boolean(chosen) && side !== chosen });
      fill(details, ...(!player ? [] : chosen === bot ? this.#botDetails(player, name) : personDetails(player, name)));
    };
    const choose = (/** @type {string} */ kind) => {
      this.players[i] = this.players[i] ? undefined : { kind };
      show();
      this.#checkReady();
    };
    const person = button("Person", () => choose(this.game.person));
    const bot = button("Bot", () => choose(this.game.bots[0]));
    show();
    return html("div", { class: "choice", role: "group", "aria-label": name }, person, html("b", { class: "dotted" }, name), bot, details);
  }

  /** @param {Player} player @param {string} name */
  #botDetails(player, name) {
    const kind = select(this.game.bots, player.kind, { "aria-label": `Kind of bot for ${name}`, change: () => (player.kind = kind.value) });
    return [html("label", { class: "kind" }, "Kind of bot", kind)];
  }

  async #begin() {
    this.#go.disabled = true;
    await this.#refreshed;
    try {
      const links = await this.start({ game: this.game.name, seats: this.#seated(), options: this.#chosenOptions(), pace: this.pace });
      location.hash = links.host;
    } catch (error) {
      if (error instanceof Refusal) fill(this.#findings, ...showRefusal(error)).scrollIntoView({ block: "nearest" });
      else notify(error);
      this.#checkReady();
    }
  }
}

/** @param {Player} player @param {string} seat */
function personDetails(player, seat) {
  /** @type {HTMLInputElement} */
  const name = html("input", {
    value: player.name, placeholder: "Name (optional)", maxlength: LONGEST_NAME, "aria-label": `Name for ${seat}`, input: () => (player.name = name.value),
  });
  /** @type {HTMLInputElement} */
  const invite = html("input", { type: "checkbox", checked: player.invite, change: () => (player.invite = invite.checked) });
  return [name, html("label", {}, invite, "Invite by link")];
}

/**
 * @param {HTMLElement} screen @param {string} name @param {AbortSignal} leaving
 * @param {{token: string, setup: Setup}} [last] The match that this one follows.
 */
export async function showSetup(screen, name, leaving, last) {
  const game = await describe(name, last?.setup.seats.length, last?.setup.options).catch(() => describe(name));
  if (leaving.aborted) return;
  const start = (/** @type {Setup} */ setup) => (last ? request(`matches/${last.token}/again`, { setup }) : request("matches", setup));
  const setup = new SetupScreen(screen, game, last?.setup, start);
  if (!game.watched) return;
  const timer = setInterval(async () => {
    const saved = await describe(name).catch(() => setup.game);
    if (saved.revision === setup.game.revision) return;
    setup.game = saved;
    setup.draw();
  }, WATCH_INTERVAL);
  leaving.addEventListener("abort", () => clearInterval(timer));
}
