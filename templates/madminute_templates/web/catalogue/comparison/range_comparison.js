// The part of a comparison that depends on range: its rows, its chart, and their controls.
import { fill, make } from "dom.js";
import { formatLabel } from "labels.js";
import { drawRangeChart } from "range_chart.js";
import { computeMetrics, listBands } from "range_metrics.js";
import { createShooterFields } from "shooter_fields.js";
import { loadDefaults } from "shooter_store.js";
import { labelled, options } from "widgets.js";

// On a narrower screen the chart is above the table instead of beside it, and starts collapsed.
const WIDE_SCREEN_QUERY = "(width > 56rem)";

/**
 * @param {import("range_metrics.js").Metric} metric
 * @param {import("book.js").Band[]} bands
 */
function createMetricRows({ key, title, cells, notes }, bands) {
  /** @type {(className: string, content: unknown) => HTMLElement} */
  const createFullWidthRow = (className, content) =>
    make("tr", { class: className }, make("td", { colspan: cells.length + 1 }, make("div", {}, content)));
  const bandRows = bands.map((band, index) => {
    const rowCells = cells.map((weaponCells) => weaponCells[index]);
    const distance = band.up_to.toLocaleString(document.documentElement.lang);
    const label = formatLabel("comparison.band", { band: band.name, distance, unit: formatLabel("distance_unit") });
    const differs = new Set(rowCells.map(({ text, caption }) => text + caption)).size > 1;
    return make(
      "tr",
      { class: differs && "differs", "data-metric": key },
      make("th", { scope: "row" }, label),
      rowCells.map(({ text, caption }) => make("td", {}, text, caption && [" ", make("small", {}, caption)])),
    );
  });
  return [
    createFullWidthRow("metric-title", make("h3", {}, title)),
    bandRows,
    notes.length > 0 &&
      createFullWidthRow(
        "metric-notes",
        notes.map((note) => make("small", {}, note)),
      ),
  ];
}

/**
 * Return a table section for `weapons`, and a sidebar with the controls and the chart. Return null if none has a range.
 * @param {import("book.js").Weapon[]} weapons
 */
export function createRangeComparison(weapons) {
  const bands = listBands(weapons);
  if (!bands.length) return null;
  const names = weapons.map((weapon) => weapon.name);
  const rows = make("tbody");
  const chart = make("div", { class: "range-chart" });
  const prompt = make("small", {}, formatLabel("range_chart.prompt"));
  const shooterFields = createShooterFields(loadDefaults(), render);
  let requestedKey = "round";
  const metricSelect = make("select", {
    name: "metric",
    oninput: () => {
      requestedKey = metricSelect.value;
      render();
    },
  });

  function render() {
    const metrics = computeMetrics(weapons, shooterFields.getTotal());
    const charted = metrics.find(({ key }) => key === requestedKey) ?? metrics[0];
    prompt.hidden = shooterFields.getTotal() !== null;
    fill(
      rows,
      metrics.map((metric) => createMetricRows(metric, bands)),
    );
    if (metricSelect.length !== metrics.length) {
      fill(
        metricSelect,
        options(
          metrics.map(({ key, title }) => [key, title]),
          charted.key,
        ),
      );
    }
    fill(chart, drawRangeChart(charted, bands, names));
  }

  render();
  const sidebar = make(
    "div",
    { class: "range-sidebar" },
    make("div", { class: "fields" }, shooterFields.elements),
    prompt,
    make(
      "details",
      { open: matchMedia(WIDE_SCREEN_QUERY).matches },
      make("summary", {}, formatLabel("range_chart.title")),
      labelled(formatLabel("range_chart.metric"), metricSelect),
      chart,
    ),
  );
  return { rows, sidebar };
}
