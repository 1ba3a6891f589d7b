// Draws a statistic as lines.
import { nthColour } from "./colours.js";
import { html, svg } from "./dom.js";
/** @import { Palette } from "./colours.js" */
/** @import { Chart, Row, Seat } from "./types.js" */

const [WIDTH, HEIGHT, LEFT, TOP, RIGHT, BOTTOM] = [320, 120, 36, 8, 312, 100];
const MOST_POINTS = 300;
const MOST_LINES = 40;
const MOST_CENSUSES = 100;
const figures = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * Where several rows share each x, they are a census: a line that misses one has ended, or has a gap.
 * @param {Chart} chart @param {Row[]} rows
 */
function linesOf({ columns, x, y, by }, rows) {
  const [xAt, yAt, byAt] = [x, y, by].map((column) => columns.indexOf(column ?? ""));
  const steps = new Map([...new Set(rows.map((row) => row[xAt]))].map((value, step) => [value, step]));
  const census = xAt >= 0 && steps.size < rows.length;
  /** @type {Map<string, {name: string, order: number, stretches: number[][][], count: number, step: number}>} */
  const lines = new Map();
  for (const row of rows) {
    const [name, step] = [String(row[byAt] ?? ""), steps.get(row[xAt]) ?? 0];
    if (census && step < steps.size - MOST_CENSUSES) continue;
    const line = lines.get(name) ?? { name, order: lines.size, stretches: [[]], count: 0, step };
    const point = [Number(row[xAt] ?? line.count + 1), Number(row[yAt])];
    if (!point.every(Number.isFinite)) continue;
    if (census && step > line.step + 1) line.stretches.push([]);
    line.stretches.at(-1)?.push(point);
    lines.set(name, Object.assign(line, { count: line.count + 1, step }));
  }
  const newest = [...lines.values()].sort((a, b) => b.step - a.step).slice(0, MOST_LINES);
  return newest.sort((a, b) => a.order - b.order).map(({ name, order, stretches, count, step }) => ({
    name, order, ended: census && step < steps.size - 1,
    stretches: stretches.map((points) => points.filter((_, i) => i % Math.ceil(count / MOST_POINTS) === 0 || i === points.length - 1)),
  }));
}

/** @param {Chart} chart @param {Row[]} rows @param {Seat[]} seats @param {Palette} palette */
export function showChart(chart, rows, seats, palette) {
  const lines = linesOf(chart, rows).map((line) => {
    const seat = seats.find(({ seat, label }) => [String(seat), `Seat ${seat}`, label].includes(line.name));
    return { ...line, name: seat?.name ?? line.name, colour: seat ? palette.seat(seat.seat) : nthColour(line.order + 1) };
  });
  if (lines.length === 0) return [html("p", { class: "quiet" }, "No figures yet.")];
  const [xs, ys] = [0, 1].map((axis) => lines.flatMap(({ stretches }) => stretches.flat().map((point) => point[axis])));
  const [first, last, low, most] = [Math.min(...xs), Math.max(...xs), Math.min(0, ...ys), Math.max(1, ...ys)];
  const high = most > 1 ? 2 * Math.ceil(most / 2) : 1;
  const across = (/** @type {number} */ x) => LEFT + ((x - first) / (last - first || 1)) * (RIGHT - LEFT);
  const down = (/** @type {number} */ y) => BOTTOM - ((y - low) / (high - low)) * (BOTTOM - TOP);
  // The first point comes twice, so that a lone one shows as a dot.
  const through = (/** @type {number[][]} */ points) => [points[0], ...points].map(([x, y]) => `${across(x).toFixed(1)},${down(y).toFixed(1)}`).join(" ");
  const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Chart of ${chart.y}` },
    ...[low, (low + high) / 2, high].flatMap((y) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: down(y), y2: down(y) }),
      svg("text", { x: LEFT - 5, y: down(y) + 4, "text-anchor": "end" }, figures.format(y)),
    ]),
    svg("text", { x: LEFT, y: HEIGHT - 4 }, first),
    svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 4, "text-anchor": "middle" }, chart.x),
    svg("text", { x: RIGHT, y: HEIGHT - 4, "text-anchor": "end" }, last),
    ...lines.flatMap(({ stretches, colour }) => stretches.map((points) => svg("polyline", { "--colour": colour, points: through(points) }))));
  const legend = lines.filter(({ ended }) => !ended).map(({ name, colour, stretches }) =>
    html("span", { class: "dotted", "--colour": colour }, `${name || chart.y}: ${figures.format(stretches.flat().at(-1)?.[1] ?? 0)}`));
  return [picture, html("p", { class: "legend" }, ...legend)];
}
