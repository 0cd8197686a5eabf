// Drawing the chart, and pointing at its weapons by mouse, finger or arrow keys.
import { fill, make, makeShape } from "dom.js";
import { openWeapons } from "place.js";

const MARGIN = { top: 26, right: 14, bottom: 46 };
const WIDTH_OF_A_LETTER = 7;
// How near the pointer must come, in pixels.
const REACH = 24;
const MOST_AT_A_POINT = 6;
const ARROWS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

export function plot({ x, y, points, trend, furthest, width }) {
  const height = Math.round(Math.min(Math.max(320, innerHeight - 330), width * 1.1, 640));
  const left = 14 + WIDTH_OF_A_LETTER * Math.max(...y.scale.ticks.map((each) => each.label.length));
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const toX = (across) => left + across * (right - left);
  const toY = (up) => bottom - up * (bottom - MARGIN.top);
  for (const point of points) Object.assign(point, { x: toX(point.across), y: toY(point.up) });

  const line = (x1, y1, x2, y2, name) => makeShape("line", { x1, y1, x2, y2, class: name });
  const text = (words, attributes) => makeShape("text", attributes, words);
  const grid = [
    x.scale.ticks.map(({ value, label }) => {
      const at = toX(x.scale.along(value));
      return [
        line(at, MARGIN.top, at, bottom, "grid"),
        text(label, { x: at, y: bottom + 18, "text-anchor": "middle" }),
      ];
    }),
    y.scale.ticks.map(({ value, label }) => {
      const at = toY(y.scale.along(value));
      return [line(left, at, right, at, "grid"), text(label, { x: left - 6, y: at + 4, "text-anchor": "end" })];
    }),
    text(y.figure.label, { x: 0, y: 14, class: "axis" }),
    text(x.figure.label, { x: right, y: height - 6, class: "axis", "text-anchor": "end" }),
  ];
  // Inside a drawing of its own, the line is cut off at the edge of the grid.
  const box = { x: left, y: MARGIN.top, width: right - left, height: bottom - MARGIN.top };
  const trendLine =
    trend &&
    makeShape(
      "svg",
      { ...box, viewBox: Object.values(box).join(" ") },
      line(left, toY(trend(0)), right, toY(trend(1)), "trend"),
    );
  const radius = points.length > 400 ? 3 : 5.5;
  const dots = points.map((point) =>
    makeShape("circle", { cx: point.x, cy: point.y, r: radius, class: `dot ${point.weapon.type}` }),
  );
  const numbers = furthest.map((point, at) =>
    text(at + 1, { x: point.x + radius + 2, y: point.y - radius, class: "number" }),
  );

  const label = `${y.figure.label} against ${x.figure.label}. The arrow keys go from point to point, and Enter opens one.`;
  const drawing = makeShape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, tabindex: 0, role: "application", "aria-label": label },
    grid,
    trendLine,
    dots,
    numbers,
  );
  return [drawing, addPointing(drawing, spotsOf(points), width)];
}

// The points that lie on top of each other, from left to right.
function spotsOf(points) {
  const spots = new Map();
  for (const point of points) {
    const key = `${point.x},${point.y}`;
    if (!spots.has(key)) spots.set(key, { x: point.x, y: point.y, points: [] });
    spots.get(key).points.push(point);
  }
  return [...spots.values()].sort((one, other) => one.x - other.x || other.y - one.y);
}

// Returns the box that names the weapons pointed at.
function addPointing(drawing, spots, width) {
  const ring = drawing.appendChild(makeShape("circle", { class: "ring", r: 0 }));
  const tip = make("div", { id: "tip", role: "status", hidden: true });
  let current = null;

  function pointAt(spot) {
    if (spot === current) return;
    current = spot;
    tip.hidden = !spot;
    ring.setAttribute("r", spot ? 9 : 0);
    if (!spot) return;
    ring.setAttribute("cx", spot.x);
    ring.setAttribute("cy", spot.y);
    const more = spot.points.length - MOST_AT_A_POINT;
    fill(
      tip,
      spot.points.slice(0, MOST_AT_A_POINT).map(({ weapon }) => make("b", {}, weapon.name)),
      more > 0 && make("b", {}, `and ${more} more`),
      spot.points[0].words,
    );
    tip.style.left = `${Math.max(0, Math.min(spot.x + 12, width - tip.offsetWidth))}px`;
    tip.style.top = `${spot.y + 14}px`;
  }

  function nearest(event) {
    const box = drawing.getBoundingClientRect();
    const distance = (spot) => Math.hypot(box.left + spot.x - event.clientX, box.top + spot.y - event.clientY);
    const best = spots.reduce((one, other) => (distance(other) < distance(one) ? other : one));
    return distance(best) <= REACH ? best : null;
  }

  const open = (spot) => spot && openWeapons(spot.points.slice(0, MOST_AT_A_POINT).map(({ weapon }) => weapon.id));
  drawing.addEventListener("pointermove", (event) => pointAt(nearest(event)));
  drawing.addEventListener("pointerleave", () => pointAt(null));
  drawing.addEventListener("click", (event) => open(nearest(event)));
  drawing.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && !ARROWS[event.key]) return;
    event.preventDefault();
    if (event.key === "Enter") open(current);
    else if (current) pointAt(spots.at((spots.indexOf(current) + ARROWS[event.key]) % spots.length));
    else pointAt(spots.at(ARROWS[event.key] > 0 ? 0 : -1));
  });
  return tip;
}
