// The list of games.
import { Palette, nthColour } from "./colours.js";
import { fill, html, svg } from "./dom.js";
import { titleOf, topBar } from "./frame.js";
import { recentMatches } from "./recent.js";
import { face } from "./shapes.js";
/** @import { Game } from "./types.js" */

const MOST_PAWNS = 6;

/** A pawn for each seat, and cards if the game has secrets. @param {Game} game */
function picture(game) {
  const count = Math.min(game.max_players || 1, MOST_PAWNS);
  const palette = new Palette(Array.from({ length: count }, (_, i) => game.seat_names?.[i]));
  const things = palette.seats.map((colour) => (game.secrets ? { shape: "card", back: true, colour, width: 0.62 } : { shape: "pawn", colour, width: 0.8, height: 0.9 }));
  return svg("svg", { viewBox: "-240 -65 480 130", "aria-hidden": "true" }, ...things.map((thing, i) => {
    const aside = i - (count - 1) / 2;
    return svg("g", { transform: game.secrets ? `rotate(${9 * aside} 0 300)` : `translate(${68 * aside} 0)` }, face(thing, palette));
  }));
}

/** @param {Game} game @param {number} index */
function gameCard(game, index) {
  const { min_players: fewest, max_players: most } = game;
  const players = `${fewest === most ? most : `${fewest}–${most}`} ${most === 1 ? "player" : "players"}`;
  return html("li", {}, html("a", { href: `#/new/${encodeURIComponent(game.name)}`, "--colour": nthColour(index) },
    picture(game), html("h3", {}, titleOf(game)),
    html("small", {}, game.broken ? "Has errors" : players, game.watched && " · reloads when saved"),
    html("p", {}, game.about?.split("\n")[0])));
}

/** @param {HTMLElement} screen @param {Game[]} games */
export function showLobby(screen, games) {
  const recent = recentMatches().map(({ token, title, players }) => html("li", {}, html("a", { class: "button", href: `#${token}` }, title, html("small", {}, players))));
  fill(screen, topBar("turnrun"), html("main", { class: "lobby" },
    recent.length > 0 && html("section", {}, html("h2", {}, "Carry on"), html("ul", { class: "recent" }, ...recent)),
    html("h2", {}, "Choose a game"), html("ul", { class: "games" }, ...games.map(gameCard))));
}
