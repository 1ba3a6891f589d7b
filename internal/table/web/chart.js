// Draws a statistic as lines.
import { nthColour } from "./colours.js";
import { html, svg } from "./dom.js";
/** @import { Palette } from "./colours.js" */
/** @import { Chart, Row, Seat } from "./types.js" */

const [WIDTH, HEIGHT, LEFT, TOP, RIGHT, BOTTOM] = [320, 160, 40, 8, 312, 140];
const MOST_POINTS = 300;
const MOST_LINES = 16;
const figures = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {Chart} chart @param {Row[]} rows */
function linesOf({ columns, x, y, by }, rows) {
  const [xAt, yAt, byAt] = [x, y, by].map((column) => columns.indexOf(column ?? ""));
  /** @type {Map<string, number[][]>} */
  const lines = new Map();
  for (const row of rows) {
    const name = String(row[byAt] ?? "");
    if (!lines.has(name) && lines.size < MOST_LINES) lines.set(name, []);
    const points = lines.get(name);
    const point = [Number(row[xAt] ?? (points?.length ?? 0) + 1), Number(row[yAt])];
    if (point.every(Number.isFinite)) points?.push(point);
  }
  return [...lines].map(([name, points]) => {
    const stride = Math.ceil(points.length / MOST_POINTS);
    return { name, points: points.filter((_, i) => i % stride === 0 || i === points.length - 1) };
  }).filter(({ points }) => points.length > 0);
}

/** @param {Chart} chart @param {Row[]} rows @param {Seat[]} seats @param {Palette} palette */
export function showChart(chart, rows, seats, palette) {
  const lines = linesOf(chart, rows).map((line, i) => {
    const seat = seats.find(({ seat, label }) => [String(seat), `Seat ${seat}`, label].includes(line.name));
    return { ...line, name: seat?.name ?? line.name, colour: seat ? palette.seat(seat.seat) : nthColour(i + 1) };
  });
  if (lines.length === 0) return [html("p", { class: "quiet" }, "No figures yet.")];
  const [xs, ys] = [0, 1].map((axis) => lines.flatMap(({ points }) => points.map((point) => point[axis])));
  const [first, last, low, high] = [Math.min(...xs), Math.max(...xs), Math.min(0, ...ys), Math.max(1, ...ys)];
  const across = (/** @type {number} */ x) => LEFT + ((x - first) / (last - first || 1)) * (RIGHT - LEFT);
  const down = (/** @type {number} */ y) => BOTTOM - ((y - low) / (high - low)) * (BOTTOM - TOP);
  const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Chart of ${chart.y}` },
    ...[low, (low + high) / 2, high].flatMap((y) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: down(y), y2: down(y) }),
      svg("text", { x: LEFT - 5, y: down(y) + 4, "text-anchor": "end" }, figures.format(y)),
    ]),
    svg("text", { x: LEFT, y: HEIGHT - 4 }, first),
    svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 4, "text-anchor": "middle" }, chart.x),
    svg("text", { x: RIGHT, y: HEIGHT - 4, "text-anchor": "end" }, last),
    // The first point comes twice, so that a lone one shows as a dot.
    ...lines.map(({ points, colour }) => svg("polyline", { "--colour": colour, points: [points[0], ...points].map(([x, y]) => `${across(x)},${down(y)}`).join(" ") })));
  const legend = lines.map(({ name, colour, points }) => html("span", { class: "dotted", "--colour": colour }, `${name || chart.y}: ${figures.format(points[points.length - 1][1])}`));
  return [picture, html("p", { class: "legend" }, ...legend)];
}
