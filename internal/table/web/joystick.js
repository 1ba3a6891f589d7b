// A joystick's readings as directions, and the keys that give them.

/** The least drag that moves a joystick off its centre, in pixels. */
const SLACK = 12;
const CLOCKWISE = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
/** The diagonals are the corners of a numeric keypad. @type {Record<string, string>} */
const KEYS = { ArrowUp: "N", ArrowRight: "E", ArrowDown: "S", ArrowLeft: "W", PageUp: "NE", PageDown: "SE", End: "SW", Home: "NW" };

/** How far right and down a reading points, from -1 to 1. */
export function leaning(reading = "") {
  const has = (/** @type {string} */ side) => Number(reading.includes(side));
  return [has("E") - has("W"), has("S") - has("N")];
}

/** @param {number} right @param {number} down */
export function readingTowards(right, down, slack = SLACK) {
  return Math.hypot(right, down) < slack ? "centre" : CLOCKWISE[(Math.round(Math.atan2(right, -down) / (Math.PI / 4)) + 8) % 8];
}

export class ArrowKeys {
  /** @type {Set<string>} */
  #down = new Set();
  #joystick = "";

  /**
   * @param {() => string | undefined} live Names the joystick that would make a move now. Without one, the keys do as usual.
   * @param {(joystick: string, reading: string) => void} move
   */
  constructor(live, move) {
    this.live = live;
    this.move = move;
  }

  /** Says whether the key was taken. @param {KeyboardEvent} event */
  down(event) {
    const joystick = this.#down.size > 0 ? this.#joystick : this.live();
    const typing = event.target instanceof Element && event.target.matches("input, select");
    if (!joystick || !KEYS[event.key] || typing || event.altKey || event.ctrlKey || event.metaKey) return false;
    event.preventDefault();
    event.stopPropagation();
    this.#joystick = joystick;
    if (!this.#down.has(event.key)) {
      this.#down.add(event.key);
      this.#lean();
    }
    return true;
  }

  /** @param {KeyboardEvent} event */
  up({ key }) {
    if (this.#down.delete(key)) this.#lean();
  }

  letGo() {
    if (this.#down.size === 0) return;
    this.#down.clear();
    this.#lean();
  }

  #lean() {
    const [right, down] = leaning([...this.#down].map((key) => KEYS[key]).join(""));
    this.move(this.#joystick, readingTowards(right, down, 1));
  }
}
