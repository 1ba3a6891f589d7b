// Draws the face of one thing around the point (0, 0).
import { inkOn, isFaint } from "./colours.js";
import { svg } from "./dom.js";
import { lettering } from "./lettering.js";
/** @import { Palette } from "./colours.js" */
/** @import { Child } from "./dom.js" */
/** @import { Thing } from "./types.js" */

/** The drawing's units to a square. Browsers set very small text badly. */
export const SQUARE = 100;

/** @param {Thing} thing */
export function sizeOf({ shape, width = 1, height }) {
  return { width: width * SQUARE, height: (height ?? (shape === "card" ? 1.4 * width : 1)) * SQUARE };
}

/** @param {number} count @param {(corner: number) => number} reach */
const corners = (count, reach) => Array.from({ length: count }, (_, i) => {
  const angle = (2 * Math.PI * i) / count;
  return [reach(i) * Math.sin(angle), -reach(i) * Math.cos(angle)];
});

/** Outlines within a square from -0.5 to 0.5. @type {Record<string, number[][]>} */
const POLYGONS = {
  triangle: [[0, -0.5], [0.5, 0.42], [-0.5, 0.42]],
  diamond: corners(4, () => 0.5),
  hexagon: corners(6, () => 0.5),
  star: corners(10, (i) => (i % 2 ? 0.23 : 0.52)),
};

/** The share of a shape that its text may take. @type {Record<string, number>} */
const TEXT_ROOM = { triangle: 0.52, diamond: 0.58, star: 0.4, pawn: 0.45, circle: 0.76, disc: 0.72, hexagon: 0.72, text: 1 };
/** @type {Record<string, string>} */
const USUAL_COLOURS = { card: "white", die: "white", counter: "paper", button: "paper", text: "none" };
const STROKED = ["line", "arrow", "cross", "ring"];
const PIECES = ["disc", "pawn", "cross", "ring"];

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
/** @type {Record<string, string>} */
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** @param {number} width @param {number} height @param {number} radius @param {string} style */
const box = (width, height, radius, style) => svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: radius, class: style });

/** @param {number[]} points */
function arrowhead(points, length = 0) {
  const [fromX, fromY, x, y] = points.slice(-4);
  const angle = Math.atan2(y - fromY, x - fromX);
  const barb = (/** @type {number} */ turn) => [x - length * Math.cos(angle + turn), y - length * Math.sin(angle + turn)];
  return [...barb(0.5), x, y, ...barb(-0.5)];
}

/** The figure of a thing, without its text. @param {Thing} thing @param {string} style @returns {SVGElement[]} */
export function figure(thing, style) {
  const { width, height } = sizeOf(thing);
  const [x, y, least] = [width / 2, height / 2, Math.min(width, height)];
  const points = thing.points?.map((n) => n * SQUARE) ?? [];
  /** @param {"polygon" | "polyline"} tag @param {number[]} through */
  const path = (tag, through) => svg(tag, { points: through.join(" "), class: style });
  switch (thing.shape) {
    case "circle": case "disc": case "ring":
      return [svg("ellipse", { rx: x, ry: y, class: style })];
    case "line":
      return [path("polyline", points)];
    case "arrow":
      return [path("polyline", points), path("polyline", arrowhead(points, 12 + 2 * SQUARE * (thing.thickness ?? 0.06)))];
    case "polygon":
      return [path("polygon", points)];
    case "cross":
      return [svg("path", { d: `M${-x} ${-y}L${x} ${y}M${x} ${-y}L${-x} ${y}`, class: style })];
    case "pawn": {
      const d = `M${-0.72 * x} ${y}Q${-0.7 * x} ${0.4 * y} ${-0.22 * x} ${-0.2 * y}A${0.42 * x} ${0.42 * y} 0 1 1 ${0.22 * x} ${-0.2 * y}Q${0.7 * x} ${0.4 * y} ${0.72 * x} ${y}Z`;
      return [svg("path", { d, class: style })];
    }
    case "square":
      return [width % SQUARE || height % SQUARE ? box(width, height, Math.min(least / 9, 30), style) : box(width, height, 0, `${style} tile`)];
    case "card":
      return [box(width, height, least / 11, style)];
  }
  const outline = POLYGONS[thing.shape];
  return [outline ? path("polygon", outline.flatMap(([a, b]) => [a * width, b * height])) : box(width, height, least / 5, style)];
}

/** @param {Thing} thing @returns {Child[]} */
function labels(thing) {
  const whole = sizeOf(thing);
  const room = TEXT_ROOM[thing.shape] ?? 0.86;
  const [width, height] = [whole.width * room, whole.height * room];
  const size = (thing.text_size ?? 0) * SQUARE || Math.min(whole.width, whole.height) * (thing.shape === "text" ? 0.6 : 0.52);
  const y = ["triangle", "pawn"].includes(thing.shape) ? whole.height * 0.17 : 0;
  if (!thing.caption) return [lettering(thing.text, { width, height, size, y })];
  return [
    lettering(thing.text, { width, height: 0.45 * height, size: thing.text_size ? size : 0.8 * size, y: y - 0.14 * height }),
    lettering(thing.caption, { width, height: 0.38 * height, size: Math.min(whole.width, whole.height) * 0.19, y: y + 0.3 * height, style: "caption" }),
  ];
}

/** What is written or printed on a thing. @param {Thing} thing @returns {Child[]} */
function marks(thing) {
  const { width, height } = sizeOf(thing);
  if (thing.back) return [box(0.8 * width, height - 0.2 * width, width / 18, "pattern"), ...figure({ shape: "diamond", width: width / 250, height: height / 250 }, "pattern")];
  const pips = thing.shape === "die" && PIPS[Number(thing.text ?? 0)];
  if (pips) return pips.map((at) => svg("circle", { cx: ((at % 3) - 1) * 0.26 * width, cy: (Math.floor(at / 3) - 1) * 0.26 * height, r: 0.09 * width, class: "pip" }));
  const [, rank, letter] = (thing.shape === "card" && thing.text?.match(/^(10|[2-9TJQKA])([CDHS♣♦♥♠])$/)) || [];
  if (!rank) return labels(thing);
  const suit = `${SUITS[letter] ?? letter}\uFE0E`;
  return [svg("g", { class: /[♦♥]/.test(suit) && "red-suit" },
    svg("text", { x: -0.4 * width, y: -0.32 * height, "font-size": 0.4 * width, class: "start" }, rank === "T" ? "10" : rank),
    svg("text", { x: 0.08 * width, y: 0.16 * height, "font-size": 0.78 * width }, suit))];
}

/** @param {Thing} thing @returns {Child[]} */
function trimmings(thing) {
  const { width, height } = sizeOf(thing);
  const small = Math.min(width, height) * (thing.shape === "card" ? 0.17 : 0.14);
  const radius = Math.min(0.22 * Math.min(width, height), 26);
  return [
    thing.corner && svg("text", { x: 0.55 * small - width / 2, y: small - height / 2, "font-size": small, class: "start corner" }, thing.corner),
    thing.badge && svg("g", { class: "badge", transform: `translate(${width / 2 - 0.5 * radius} ${0.5 * radius - height / 2})` },
      svg("circle", { r: radius }), lettering(thing.badge, { width: 1.6 * radius, height: 2 * radius, size: 1.25 * radius })),
  ];
}

/** @param {Thing} thing @param {Palette} palette */
export function face(thing, palette) {
  const { width, height } = sizeOf(thing);
  const colour = palette.css(thing.colour ?? (thing.back ? "#2f4b86" : USUAL_COLOURS[thing.shape] ?? "grey"));
  const stroked = STROKED.includes(thing.shape);
  const usualThickness = stroked ? (thing.points ? 6 : width / 5) : thing.shape === "die" ? width / 14 : 4;
  const needsCasing = PIECES.includes(thing.shape) && thing.colour?.startsWith("seat ") && (stroked || !thing.outline) && isFaint(colour);
  const attributes = {
    class: `face ${thing.shape}`,
    "--fill": stroked ? "none" : colour,
    "--edge": stroked ? colour : palette.css(thing.outline),
    "--thickness": (stroked || thing.outline) && ((thing.thickness ?? 0) * SQUARE || usualThickness),
    "--letters": palette.css(thing.ink) ?? (thing.shape === "text" && thing.colour ? colour : stroked ? undefined : inkOn(colour)),
  };
  return svg("g", attributes,
    ["disc", "card", "die"].includes(thing.shape) && svg("g", { transform: `translate(0 ${Math.min(width / 16, 5)})` }, ...figure(thing, "shadow")),
    ...(needsCasing ? figure(thing, "casing") : []),
    ...figure(thing, "figure"),
    thing.shape === "disc" && svg("ellipse", { rx: 0.37 * width, ry: 0.37 * height, class: "groove" }),
    ...marks(thing), ...trimmings(thing));
}
