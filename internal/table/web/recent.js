// The matches that this browser has had open, so that their links are not lost with a tab.

/** @typedef {{token: string, title: string, players: string}} Visit */

const KEY = "turnrun matches";
const MOST = 6;

/** @returns {Visit[]} */
export function recentMatches() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/** Puts a match first; without a visit, forgets it. @param {string} token @param {Visit} [visit] */
export function remember(token, visit) {
  const others = recentMatches().filter((match) => match.token !== token);
  try {
    localStorage.setItem(KEY, JSON.stringify((visit ? [visit, ...others] : others).slice(0, MOST)));
  } catch {
    // A browser may refuse storage, and the table works without.
  }
}
