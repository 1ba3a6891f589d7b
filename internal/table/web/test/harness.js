// Starts a server and Chromium for the tests of one file, and plays through the page as a person would.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
const executablePath = process.env.CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath).find(existsSync);

if (!executablePath && process.env.CI) throw new Error("Chromium is missing: install it, or name it in $CHROMIUM");
/** The options of a suite that needs Chromium. */
export const inChromium = { skip: !executablePath && "Chromium is missing" };

/** How long to wait for the page, in milliseconds. */
const PATIENCE = Number(process.env.PATIENCE ?? 30_000);

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export class Rig {
  folder = mkdtempSync(join(tmpdir(), "turnrun-table-"));
  #program = process.env.TURNRUN ?? join(this.folder, "turnrun.exe");
  #problems = [];

  /** @param {string[]} games For the command line. */
  async start(games = []) {
    if (!process.env.TURNRUN) execFileSync("go", ["build", "-o", this.#program, "./cmd/turnrun"], { cwd: ROOT });
    this.games = games;
    await this.serve();
    this.browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  }

  /** Serves on a free port, or again on the last one. */
  async serve() {
    const listen = this.address ? new URL(this.address).host : "127.0.0.1:0";
    const flags = ["--listen", listen, "--data", join(this.folder, "matches"), "--seed", "1"];
    this.server = spawn(this.#program, ["serve", ...flags, ...this.games], { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface({ input: this.server.stdout })) {
      [this.address] = line.match(/http:\S+/);
      return;
    }
    throw new Error("the server did not start");
  }

  async kill() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  async stop() {
    await this.browser?.close();
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** Opens an address in a browser that shares nothing with the others. */
  async open(address = "", options = {}) {
    const context = await this.browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce", ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.#problems.push(error.stack));
    page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && this.#problems.push(message.text()));
    page.on("request", (request) => request.url().startsWith(this.address) || this.#problems.push(`it asked for ${request.url()}`));
    await page.goto(new URL(address, this.address).href);
    return page;
  }

  /** Closes the browsers, and fails if a page threw an error, broke its policy or asked another host. */
  async closePages() {
    for (const context of this.browser.contexts()) await context.close();
    assert.deepEqual(this.#problems.splice(0), []);
  }

  /** Starts a match without the setup screen, and opens the host's page. Seats are as for `setUp`. */
  async match(game, seats, { options, pace = 0, browser } = {}) {
    const { person } = await (await fetch(`${this.address}api/games/${encodeURIComponent(game)}`)).json();
    const players = seats.map((kind) => ({ Person: { kind: person }, Friend: { kind: person, invite: true }, Bot: { kind: "default" } })[kind] ?? { kind });
    const body = JSON.stringify({ game, seats: players, options, pace });
    const response = await fetch(`${this.address}api/matches`, { method: "POST", headers: { "Content-Type": "application/json" }, body });
    const links = await response.json();
    assert.ok(links.host, JSON.stringify(links));
    const page = await this.open(`#${links.host}`, browser);
    await page.locator(".game[data-version]").waitFor({ state: "attached" });
    return page;
  }
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const sees = (page, text) => page.locator(".instruction", { hasText: text }).waitFor();
export const versionOf = async (page) => Number(await page.locator(".game").getAttribute("data-version"));

/** Fills in the setup screen, with "Person", "Friend" or "Bot" for each seat, and presses Go. */
export async function setUp(page, seats) {
  for (const [i, kind] of seats.entries()) {
    const choice = page.locator(".choice").nth(i);
    await button(choice, kind === "Bot" ? "Bot" : "Person").click();
    if (kind === "Friend") await choice.getByLabel("Invite by link").check();
  }
  await button(page, "Go!").click();
  await page.locator(".game[data-version]").waitFor({ state: "attached" });
}

/** Does something, and waits for the state that it leads to. */
export async function step(page, act) {
  const before = await versionOf(page);
  await act();
  await page.locator(`.game:not([data-version="${before}"])`).waitFor({ state: "attached" });
}

/**
 * Clicks on what the page lights or offers, chosen from a seeded stream, until the match ends or so many moves are made.
 * The clicks are made inside the page, as a whole match takes too long with a mouse. It returns the number of moves.
 */
export function playOn(page, moves = Infinity) {
  return page.evaluate(async ([most, patience]) => {
    const game = document.querySelector(".game");
    const changed = () => new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(`nothing happens at: ${game.innerText.slice(0, 200)}`)), patience);
      new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(document.body, { subtree: true, attributes: true, childList: true });
    });
    let [seed, made, version] = [7, 0, undefined];
    const oneOf = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
    const click = (element) => element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const send = window.fetch;
    window.fetch = (address, options) => {
      if (address.includes("/move?")) [made, version] = [made + 1, game.dataset.version];
      return send(address, options);
    };
    while (!document.querySelector(".placings li") && (made < most || game.dataset.version === version)) {
      const complaint = document.querySelector("#notice:not(:empty), .finding.error:not(:empty)");
      if (complaint) throw new Error(complaint.textContent);
      const controls = [...document.querySelectorAll(".legal, .prompt button:not(.plain, [aria-label], .keypad *)")];
      const [handover, digits] = [document.querySelector(".cover button"), document.querySelector(".prompt .digits")];
      if (handover) click(handover);
      if (handover || game.dataset.version === version || controls.length === 0) await changed();
      else if (digits?.validity.valid === false) click(oneOf(document.querySelectorAll(".keypad button:enabled")));
      else click(oneOf(controls));
    }
    window.fetch = send;
    return made;
  }, [moves, PATIENCE]);
}
