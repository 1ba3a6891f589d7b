// Chooses the screen from the address: #/games, #/new/GAME, #/again/TOKEN or #TOKEN.
import { request } from "./api.js";
import { html, set } from "./dom.js";
import { showFailure } from "./frame.js";
import { showLobby } from "./lobby.js";
import { showSetup } from "./setup.js";
import { showTable } from "./table.js";
/** @import { Game } from "./types.js" */

/** @param {HTMLElement} screen @param {AbortSignal} leaving */
async function show(screen, leaving) {
  const [token, kind, name = ""] = location.hash.slice(1).split("/").map((piece) => decodeURIComponent(piece).trim());
  if (token) return showTable(screen, token, leaving);
  if (kind === "new") return showSetup(screen, name, leaving);
  if (kind === "again") {
    const token = encodeURIComponent(name);
    const { game, setup, pace = 0 } = await request(`matches/${token}`);
    return showSetup(screen, game.name, leaving, setup && { token, setup: { ...setup, pace } });
  }
  /** @type {{games: Game[]}} */
  const { games } = await request("games");
  const named = games.filter((game) => game.named || game.watched);
  return !kind && named.length === 1 ? showSetup(screen, named[0].name, leaving) : showLobby(screen, games);
}

let visit = new AbortController();

function route() {
  visit.abort();
  visit = new AbortController();
  // A fresh element, so that a late answer for the last screen draws where nobody sees it.
  const screen = html("div", { id: "screen" });
  document.getElementById("screen")?.replaceWith(screen);
  document.title = "turnrun";
  set(document.body, { "--tint": undefined });
  show(screen, visit.signal).catch((error) => showFailure(screen, error));
}

addEventListener("hashchange", route);
route();
