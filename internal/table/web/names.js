// Puts people's names where a script, which does not know them, has written "Seat 2".
/** @import { Seat, State } from "./types.js" */

const WORDS = ["instruction", "title", "text", "caption", "corner", "badge", "hint"];
const HEADINGS = ["rows", "columns"];
/** Whatever else a scene holds, such as a move, goes back to the server and must stay as it is. */
const INSIDES = ["parts", "things", "items", "value"];

/**
 * Changes a scene, a view or log entries in place. A seat that has a label from the script keeps that.
 * @param {object[]} pieces @param {Seat[]} seats
 */
export function callByName(pieces, seats) {
  const names = new Map(seats.filter(({ seat, name, label }) => !label && name !== `Seat ${seat}`).map(({ seat, name }) => [String(seat), name]));
  const rename = (/** @type {string} */ text) => text.replace(/\b[Ss]eat (\d+)\b/g, (whole, seat) => names.get(seat) ?? whole);
  /** @param {any} piece */
  const visit = (piece) => {
    if (typeof piece !== "object") return;
    if (piece.shape === "seats") piece.rows = seats.map(({ seat }) => `Seat ${seat}`);
    for (const key of WORDS) piece[key] &&= rename(piece[key]);
    for (const key of HEADINGS) piece[key] &&= piece[key].map(rename);
    piece.log_colours &&= Object.fromEntries(Object.entries(piece.log_colours).map(([phrase, colour]) => [rename(phrase), colour]));
    INSIDES.flatMap((key) => piece[key]).forEach(visit);
  };
  if (names.size > 0) pieces.forEach(visit);
}

/** For a state that has just arrived. @param {State} state */
export function withNames(state) {
  callByName([state.scene ?? {}, ...(state.log?.entries ?? [])], state.seats);
  return state;
}
