// Fits text into a box of a drawing, where the browser does not wrap it.
import { svg } from "./dom.js";

const LINE_HEIGHT = 1.15;
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = "700 100px system-ui, sans-serif";

/** The width of text at a size of 1. @param {string} text */
const measure = (text) => ruler.measureText(text).width / 100;

/** @param {string} paragraph @param {number} room */
function wrap(paragraph, room) {
  /** @type {string[]} */
  const lines = [];
  for (const word of paragraph.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && measure(longer) <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * Draws text around the point (0, y), shrunk until it fits.
 * @param {string | undefined} text
 * @param {{width: number, height: number, size: number, y?: number, style?: string}} box
 */
export function lettering(text, { width, height, size, y = 0, style }) {
  if (!text) return undefined;
  let lines = [text];
  for (let tries = 0; tries < 30; tries++, size *= 0.92) {
    lines = text.split("\n").flatMap((paragraph) => wrap(paragraph, width / size));
    if ((lines.length - 0.25) * LINE_HEIGHT * size <= height && lines.every((line) => measure(line) * size <= width)) break;
  }
  const top = y - ((lines.length - 1) * LINE_HEIGHT * size) / 2;
  const spans = lines.map((line, i) => svg("tspan", { x: 0, y: top + i * LINE_HEIGHT * size }, line));
  return svg("text", { "font-size": size, class: style }, ...spans);
}
