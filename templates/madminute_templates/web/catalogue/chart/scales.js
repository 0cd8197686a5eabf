// The arithmetic of the chart: where a figure goes on an axis, and which points are out of line.

const TICKS = 6;

// `along(value)` runs from 0 to 1. A scale such as REL has a tick for each of its steps.
export function scaleOf(figure, values, isLogarithmic) {
  if (figure.steps.length) {
    const ticks = figure.steps.map((label, value) => ({ value, label }));
    return { along: (value) => (value + 0.5) / ticks.length, ticks };
  }
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const marks = isLogarithmic ? powersOfTen(least, most) : evenSteps(least, most);
  const stretch = isLogarithmic ? Math.log10 : Number;
  const [start, end] = [stretch(marks[0]), stretch(marks.at(-1))];
  const format = new Intl.NumberFormat("en", {
    notation: most >= 10000 ? "compact" : "standard",
    maximumSignificantDigits: 6,
  });
  return {
    along: (value) => 0.02 + (0.96 * (stretch(value) - start)) / (end - start),
    ticks: marks.map((value) => ({ value, label: format.format(value) })),
  };
}

function evenSteps(least, most) {
  const rough = (most - least || 1) / TICKS;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
  return wholeNumbers(least / step, most / step).map((count) => count * step || 0);
}

const powersOfTen = (least, most) => wholeNumbers(Math.log10(least), Math.log10(most)).map((power) => 10 ** power);

// At least two, which take in both ends.
function wholeNumbers(from, to) {
  const first = Math.floor(from);
  return Array.from({ length: Math.max(2, Math.ceil(to) - first + 1) }, (_, at) => first + at);
}

// The least-squares line through the points, as a function from `across` to `up`. Null if they make none.
export function trendOf(points) {
  const mean = (measure) => points.reduce((sum, point) => sum + measure(point), 0) / points.length;
  const [across, up] = [mean((point) => point.across), mean((point) => point.up)];
  const spread = mean((point) => (point.across - across) ** 2);
  if (points.length < 3 || spread < 1e-9) return null;
  const slope = mean((point) => (point.across - across) * (point.up - up)) / spread;
  return (position) => up + slope * (position - across);
}

export function furthestFrom(trend, points, count) {
  const distance = (point) => Math.abs(point.up - trend(point.across));
  return points
    .filter((point) => distance(point) > 1e-6)
    .sort((a, b) => distance(b) - distance(a))
    .slice(0, count);
}
