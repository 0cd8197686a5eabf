// Any two figures against each other, for the weapons that match.
import { book, columnWithKey, figureWithKey, figures } from "book.js";
import { byId, counted, fill, make } from "dom.js";
import { linkTo } from "links.js";
import { change, place } from "place.js";
import { plot } from "plot.js";
import { furthestFrom, scaleOf, trendOf } from "scales.js";
import { labelled, options, tick } from "widgets.js";

const OUT_OF_LINE = 6;
const WIDE_SPAN = 100;
const drawing = make("div", { id: "plot" });
const notes = make("div", { id: "chart-notes" });
const controls = { y: axisControls("y", "Up"), x: axisControls("x", "Across") };
let matches = [];
let drawn = null;

fill(byId("chart"), make("div", { class: "axes" }, controls.y, controls.x), drawing, notes);
addEventListener("resize", () => place.view === "chart" && showChart(matches));

function axisControls(axis, words) {
  return make(
    "fieldset",
    {},
    labelled(
      words,
      make(
        "select",
        { id: axis, oninput: (event) => change({ [axis]: event.target.value, [`log${axis}`]: "" }) },
        options(figures.map((figure) => [figure.key, figure.label])),
      ),
    ),
    tick("Log scale", {
      id: `log${axis}`,
      oninput: (event) => change({ [`log${axis}`]: String(event.target.checked) }),
    }),
  );
}

// On an even scale, one missile's price would flatten every pistol's.
function spansWidely(figure) {
  const values = figure.values.filter((value) => value !== null).sort((a, b) => a - b);
  return values[0] > 0 && values.at(-1) / values[0] > WIDE_SPAN;
}

function axisOf(axis, usual) {
  const figure = figureWithKey.get(place[axis]) ?? usual;
  const canBeLogarithmic = !figure.steps.length;
  const asked = place[`log${axis}`];
  const isLogarithmic = canBeLogarithmic && (asked ? asked === "true" : spansWidely(figure));
  byId(axis).value = figure.key;
  Object.assign(byId(`log${axis}`), { checked: isLogarithmic, disabled: !canBeLogarithmic });
  const valueOf = (weapon) => figure.values[weapon.index];
  return {
    figure,
    isLogarithmic,
    valueOf,
    has: (weapon) => valueOf(weapon) !== null && (!isLogarithmic || valueOf(weapon) > 0),
    inWords(weapon) {
      const column = columnWithKey.get(figure.column);
      if (column) return `${column.header} ${column.texts[weapon.index]}`;
      return `${figure.label} ${figure.texts[weapon.index] ?? valueOf(weapon)}`;
    },
  };
}

// Return the series of the first column with the most values among `matches`. Price has a series for each currency.
function chooseDefaultSeries() {
  const countValues = ({ values }) => matches.filter((weapon) => values[weapon.index] !== null).length;
  return figures
    .filter(({ column }) => column === figures[0].column)
    .reduce((best, series) => (countValues(series) > countValues(best) ? series : best));
}

export function showChart(latest) {
  matches = latest;
  if (!figures.length) {
    fill(drawing, make("p", {}, "This book has no figures to chart."));
    return;
  }
  const y = axisOf("y", chooseDefaultSeries());
  const x = axisOf("x", figures.find(({ column }) => column !== figures[0].column) ?? figures[0]);
  const plotted = matches.filter((weapon) => x.has(weapon) && y.has(weapon));
  const wanted = JSON.stringify([
    matches.map((weapon) => weapon.index),
    place.x,
    place.y,
    place.logx,
    place.logy,
    drawing.clientWidth,
  ]);
  if (wanted === drawn) return;
  drawn = wanted;
  if (!plotted.length) {
    fill(drawing, make("p", {}, "No weapon here has both figures."));
    fill(notes);
    return;
  }
  for (const axis of [x, y]) axis.scale = scaleOf(axis.figure, plotted.map(axis.valueOf), axis.isLogarithmic);
  const points = plotted.map((weapon) => ({
    weapon,
    across: x.scale.along(x.valueOf(weapon)),
    up: y.scale.along(y.valueOf(weapon)),
    words: `${y.inWords(weapon)}, ${x.inWords(weapon)}`,
  }));
  const trend = trendOf(points);
  const furthest = trend ? furthestFrom(trend, points, OUT_OF_LINE) : [];
  fill(drawing, plot({ x, y, points, trend, furthest, width: drawing.clientWidth }));
  showNotes(plotted, furthest, [x, y]);
}

function showNotes(plotted, furthest, axes) {
  const types = new Set(plotted.map((weapon) => weapon.type));
  const leftOut = matches.length - plotted.length;
  const hasOtherCurrency = ({ figure }) =>
    figure.column === "price" && figures.some((series) => series.column === "price" && series !== figure);
  const reason = [
    "a blank figure",
    axes.some((axis) => axis.isLogarithmic) && "one that a log scale cannot show",
    axes.some(hasOtherCurrency) && "a price in another currency",
  ]
    .filter(Boolean)
    .join(", or ");
  fill(
    notes,
    furthest.length > 0 && [
      make("h3", {}, "Furthest from the trend"),
      make(
        "ol",
        {},
        furthest.map(({ weapon, words }) => make("li", {}, linkTo(weapon), make("small", {}, words))),
      ),
    ],
    make(
      "ul",
      { class: "legend" },
      Object.entries(book.types)
        .filter(([code]) => types.has(code))
        .map(([code, words]) => make("li", { class: code }, words)),
    ),
    leftOut > 0 && make("p", { class: "muted" }, `Left out for ${reason}: ${counted(leftOut, "weapon")}.`),
  );
}
