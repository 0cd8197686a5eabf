// A line chart of one metric against range, with a line for each compared weapon.
import { make, makeShape } from "dom.js";
import { formatLabel } from "labels.js";
import { scaleOf } from "scales.js";

const [WIDTH, HEIGHT] = [360, 230];
const PLOT = { left: 34, right: WIDTH - 6, top: 8, bottom: HEIGHT - 38 };
// Lines differ in dash pattern and marker as well as in hue, for print and for colour-blind readers.
const DASH_PATTERNS = ["none", "7 4", "2 4"];
const MARKER_PATHS = ["m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3.5-3.5h7v7h-7z", "m0-5 5 9h-10z", "m0-5 5 5-5 5-5-5z"];
const GOLDEN_ANGLE_DEGREES = 137.5;
// The lines are offset from each other within this fraction of a band, so that equal values stay visible.
const MAX_SPREAD = 0.4;
const OFFSET_PER_LINE = 0.12;

/**
 * @param {number} index The weapon's index in the comparison.
 * @param {{x: number, y: number, title?: string}[]} points
 * @param {string} [linePath]
 */
function drawSeries(index, points, linePath = `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`) {
  return makeShape(
    "g",
    { class: "series", style: `--angle: ${255 + index * GOLDEN_ANGLE_DEGREES}` },
    points.length > 0 &&
      makeShape("path", {
        class: "line",
        d: linePath,
        "stroke-dasharray": DASH_PATTERNS[index % DASH_PATTERNS.length],
      }),
    points.map(({ x, y, title }) =>
      makeShape(
        "path",
        { class: "marker", d: `M${x} ${y}${MARKER_PATHS[index % MARKER_PATHS.length]}` },
        title && makeShape("title", {}, title),
      ),
    ),
  );
}

/**
 * @param {string} name
 * @param {number} index
 */
function createLegendItem(name, index) {
  const sample = drawSeries(index, [{ x: 18, y: 6 }], "M0 6H36");
  return make("li", {}, makeShape("svg", { width: 36, height: 12, "aria-hidden": "true" }, sample), name);
}

/**
 * Return the chart of `metric` and its legend, or null if `metric` has no values.
 * @param {import("range_metrics.js").Metric} metric
 * @param {import("book.js").Band[]} bands
 * @param {string[]} names
 */
export function drawRangeChart({ key, title, cells }, bands, names) {
  const values = cells.flat().flatMap(({ value }) => value ?? []);
  if (!values.length) return null;
  const scale = scaleOf({ steps: [] }, key === "to_hit" ? values : [0, ...values], false);
  /** @type {(bandIndex: number) => number} */
  const getX = (bandIndex) => PLOT.left + ((bandIndex + 0.5) / bands.length) * (PLOT.right - PLOT.left);
  /** @type {(value: number) => number} */
  const getY = (value) => PLOT.bottom - scale.along(value) * (PLOT.bottom - PLOT.top);
  /** @type {(text: string, x: number, y: number, anchor: string) => SVGElement} */
  const drawText = (text, x, y, anchor) => makeShape("text", { x, y, "text-anchor": anchor }, text);

  const axes = [
    scale.ticks.map(({ value, label }) => [
      makeShape("path", { class: "grid", d: `M${PLOT.left} ${getY(value)}H${PLOT.right}` }),
      drawText(label, PLOT.left - 5, getY(value) + 4, "end"),
    ]),
    bands.map((band, index) => drawText(band.up_to.toLocaleString(document.documentElement.lang), getX(index), PLOT.bottom + 16, "middle")),
    drawText(formatLabel("range_chart.axis", { unit: formatLabel("distance_unit") }), PLOT.right, HEIGHT - 4, "end"),
  ];
  const offsetStep = Math.min(OFFSET_PER_LINE, MAX_SPREAD / names.length);
  const lines = cells.map((weaponCells, index) => {
    const offset = (index - (names.length - 1) / 2) * offsetStep;
    const points = weaponCells.flatMap(({ value, text, caption }, bandIndex) => {
      const title = `${names[index]}, ${bands[bandIndex].name}: ${text} ${caption}`.trim();
      return value === null ? [] : { x: getX(bandIndex + offset), y: getY(value), title };
    });
    return drawSeries(index, points);
  });
  return [
    makeShape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title }, axes, lines),
    make("ul", {}, names.map(createLegendItem)),
  ];
}
