// The line above the table, which says what is to be done or who is waited for.
/** @import { Seat, State } from "./types.js" */

const list = new Intl.ListFormat("en");

/** @param {Seat[]} seats */
export const namesOf = (seats) => list.format(seats.map(({ name }) => name));

/** @param {State} state @param {number[]} numbers */
const seatsAt = ({ seats }, numbers) => numbers.map((seat) => seats[seat - 1]);

/** In a sealed turn the server may not say who they are, but a lone other player goes without saying. @param {State} state */
function awaited(state) {
  const { seats, asked = [], mine = [], sealed } = state;
  if (!sealed) return seatsAt(state, asked);
  const others = seats.filter(({ seat }) => !mine.includes(seat));
  return others.length === 1 ? others : others.filter(({ seat }) => asked.includes(seat));
}

/** @param {State} state */
function waiting(state) {
  return `Waiting for ${namesOf(awaited(state)) || (state.mine?.length ? "the other players" : "the players")}…`;
}

/** What is to be done now. @param {State} state */
export function instruction(state) {
  const { result, seats, scene, prompt, asked = [], mine = [], sealed, fault } = state;
  const winners = seatsAt(state, result?.winners ?? []);
  if (winners.length > 0) return `${namesOf(winners)} ${winners.length === 1 ? "wins" : "win"}!`;
  if (result) return seats.length > 1 ? "It is a draw." : "The game is over.";
  if (fault) return "Play has stopped.";
  if (scene?.instruction) return scene.instruction;
  if (prompt) return mine.length > 1 ? `${seats[prompt.seat - 1].name}, it is your turn.` : "It is your turn.";
  return asked.length > 0 && !sealed ? `${namesOf(awaited(state))} to move…` : waiting(state);
}

/** What a look's instruction leaves unsaid to a viewer who is not asked. @param {State} state */
export function afterword(state) {
  const { result, fault, prompt, scene, seats, sealed } = state;
  const said = scene?.instruction;
  if (!said || result || fault || prompt) return "";
  const named = !sealed && awaited(state).every(({ name, label }) => said.startsWith(`${label ?? name},`));
  const runsByItself = state.pace_per === "report" && !(sealed ? seats : awaited(state)).some((seat) => seat.person);
  return named || runsByItself ? "" : waiting(state);
}
