// The Mad Minute, drawn Action by Action.
import { book, part, readTable } from "book.js";
import { make, makeShape } from "dom.js";
import { formatLabel } from "labels.js";
import { tableSection } from "widgets.js";

// Each beat is the shots that an Action fires, or else "burst" (the rest of one), "reload" or "wait".
// Widths are in per cent, so that the figures keep their size on any screen.
export function timeline(partIndex, { labelled = false } = {}) {
  const [beats, label] = book.parts[partIndex];
  const at = (action) => `${(100 * action) / beats.length}%`;
  const shapes = [];
  beats.forEach((beat, action) => {
    if (beat === "wait" || beat === "burst") return;
    let length = 1;
    while (beats[action + length] === "burst") length += 1;
    const top = beat === "reload" ? 16 : 0;
    shapes.push(
      makeShape("rect", {
        class: top ? "reload" : "fire",
        x: at(action),
        y: top,
        width: at(length - 0.12),
        height: 26 - top,
      }),
    );
    if (labelled && !top)
      shapes.push(makeShape("text", { class: "shots", x: at(action + length / 2 - 0.06), y: 17 }, beat));
  });
  for (let action = 0; labelled && action < beats.length; action += book.round_actions) {
    shapes.push(makeShape("text", { x: at(action + book.round_actions / 2), y: 38 }, action / book.round_actions + 1));
  }
  return makeShape("svg", { class: "timeline", height: labelled ? 42 : 26, role: "img", "aria-label": label }, shapes);
}

export function madMinute(weapon) {
  const minute = part(weapon, "minute");
  if (!minute) return null;
  const drills = readTable(book.parts[minute.drills]);
  return [
    make(
      "section",
      {},
      make("h3", {}, minute.title),
      minute.overridden && drills.remarks.map((remark) => make("p", {}, remark)),
      minute.timelines.map(([caption, index]) => [
        caption && make("small", {}, caption),
        timeline(index, { labelled: true }),
      ]),
      make("small", {}, formatLabel("catalogue.timeline_key")),
    ),
    tableSection({
      ...drills,
      headers: [...drills.headers, formatLabel("catalogue.timeline")],
      rows: drills.rows.map((row, index) => [...row, timeline(minute.drill_timelines[index])]),
    }),
  ];
}
