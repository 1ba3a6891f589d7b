// Requests to the server, and the socket that keeps a match up to date.
/** @import { Cabinet, Finding, State } from "./types.js" */

export class Refusal extends Error {
  /** @param {{error?: {code: string, message: string, findings?: Finding[]}, state?: State}} answer */
  constructor({ error, state }) {
    super(error?.message ?? "The server cannot be reached.");
    this.code = error?.code ?? "offline";
    this.findings = error?.findings;
    this.state = state;
  }
}

/** Leaves out nulls, so that the page has only one kind of nothing. A reviver would take several times as long. @param {any} data */
function withoutNulls(data) {
  if (Array.isArray(data) && data.every(Number.isFinite)) return data;
  for (const key in data) {
    if (data[key] === null) delete data[key];
    else if (typeof data[key] === "object") withoutNulls(data[key]);
  }
  return data;
}

const parse = (/** @type {string} */ text) => withoutNulls(JSON.parse(text));

/** A request with a body is a POST. @param {string} path @param {object} [body] @returns {Promise<any>} */
export async function request(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`api/${path}`, post);
    answer = parse(await response.text());
  } catch {
    throw new Refusal({});
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

const FIRST_RETRY = 250;
const LAST_RETRY = 4000;

export class Connection {
  /** The seat that has the screen, where several with secrets share it. */
  #seat = 0;
  /** @type {WebSocket | undefined} */
  #socket;
  #retry = FIRST_RETRY;
  #timer = 0;

  /**
   * @param {string} token
   * @param {{state(state: State, first: boolean): void, cabinet(cabinet: Cabinet): void, online(is: boolean): void, gone(why: Refusal): void}} listener
   */
  constructor(token, listener) {
    this.token = token;
    this.listener = listener;
  }

  /** @param {string} what @param {string[][]} query */
  #path(what, query = []) {
    const search = new URLSearchParams(this.#seat ? [...query, ["seat", String(this.#seat)]] : query);
    return `matches/${encodeURIComponent(this.token)}${what && "/"}${what}?${search}`;
  }

  /** @param {string} what @param {string[][]} [query] */
  get(what, query) {
    return request(this.#path(what, query));
  }

  /** @param {string} what @param {object} body */
  post(what, body) {
    return request(this.#path(what), body);
  }

  open(seat = this.#seat) {
    this.close();
    this.#seat = seat;
    const address = new URL(`api/${this.#path("live")}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    let states = 0;
    socket.onmessage = ({ data }) => {
      const message = parse(data);
      this.#retry = FIRST_RETRY;
      this.listener.online(true);
      if (message.type === "cabinet") this.listener.cabinet(message);
      else this.listener.state(message, states++ === 0);
    };
    socket.onclose = () => this.#recover(socket);
  }

  /** A socket does not say why it failed, so a request finds out whether to try again. @param {WebSocket} socket */
  async #recover(socket) {
    this.listener.online(false);
    const failure = await this.get("").catch((error) => error);
    if (socket !== this.#socket) return;
    if (failure instanceof Refusal && !["offline", "full"].includes(failure.code)) return this.listener.gone(failure);
    this.#timer = setTimeout(() => this.open(), this.#retry);
    this.#retry = Math.min(2 * this.#retry, LAST_RETRY);
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = undefined;
  }
}
