// Turns the colours of a scene into CSS.

/** @type {Map<string, string>} */
const NAMED = new Map(Object.entries({
  red: "#d5342f", blue: "#2668d8", green: "#1f8a47", yellow: "#f5c518", purple: "#8a4bc9", orange: "#f08a24",
  teal: "#12848c", pink: "#ee7fb0", brown: "#8a5a36", grey: "#8b9199", black: "#23262b", white: "#fffefa",
  felt: "#1e6b4e", wood: "#dcb67f", paper: "var(--paper)", ink: "var(--ink)", none: "transparent",
}));
const IN_ORDER = [
  ...[...NAMED.values()].slice(0, 9),
  "#9ccc3c", "#6cc7ee", "#8c1d40", "#22357a", "#c9a7f0", "#6b6b12", "#d81fb0", "#7fe0c0", "#ffc9a0", "#59616b", "#b8b08d",
];

/** A colour that differs from those of its neighbours. @param {number} index From 0. */
export function nthColour(index) {
  return IN_ORDER[index % IN_ORDER.length];
}

export class Palette {
  /** @param {(string | undefined)[]} labels The script's name for each seat. @param {string[]} chosen */
  constructor(labels, chosen = []) {
    const named = labels.map((label, i) => NAMED.get(chosen[i] ?? label?.toLowerCase() ?? "") ?? chosen[i]);
    const free = IN_ORDER.filter((colour) => !named.includes(colour));
    this.seats = named.map((colour, i) => colour ?? free.shift() ?? nthColour(i));
  }

  /** @param {number} seat */
  seat(seat) {
    return this.seats[seat - 1];
  }

  /** @param {string | undefined} colour */
  css(colour) {
    if (colour?.startsWith("seat ")) return this.seat(Number(colour.slice(5)));
    return NAMED.get(colour ?? "") ?? colour;
  }
}

/** @param {string} colour "#rrggbb" */
function luminance(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** Whether a colour is too near the paper of either theme to be seen on it. @param {string | undefined} colour */
export function isFaint(colour) {
  return !colour?.startsWith("#") || luminance(colour) > 0.4 || luminance(colour) < 0.1;
}

/** The colour of text that can be read on a background. @param {string | undefined} background */
export function inkOn(background) {
  if (background === "var(--ink)") return "var(--paper)";
  if (background === "var(--paper)") return "var(--ink)";
  if (!background?.startsWith("#")) return undefined;
  return luminance(background) > 0.23 ? "#1c1f24" : "#ffffff";
}

/** The custom properties that give an element a colour and its ink. @param {string | undefined} colour */
export function painted(colour) {
  return { "--colour": colour, "--on-colour": inkOn(colour) };
}
