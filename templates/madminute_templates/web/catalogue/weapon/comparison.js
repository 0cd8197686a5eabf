// Several weapons side by side. The labels and the names stay in view as it scrolls.
import { DASH, part, partsIn } from "book.js";
import { formatStat } from "details.js";
import { make } from "dom.js";
import { formatLabel } from "labels.js";
import { linkTo } from "links.js";
import { timeline } from "minute.js";
import { closeWeapons } from "place.js";
import { createRangeComparison } from "range_comparison.js";
import { art, button } from "widgets.js";

// A line is its key, label, value and caption.
const isSameStat = (one, other) => one[0] === other[0] && one[1] === other[1];

// One line for each stat that any weapon has, in the weapons' order of stats.
function mergeLines(linesOfWeapons) {
  const merged = [];
  for (const lines of linesOfWeapons) {
    let next = 0;
    for (const line of lines) {
      const index = merged.findIndex((other) => isSameStat(line, other));
      if (index < 0) merged.splice(next++, 0, line);
      else next = index + 1;
    }
  }
  return merged;
}

export function comparison(weapons) {
  const row = (label, contents, attributes = {}) =>
    make(
      "tr",
      attributes,
      make("th", { scope: "row" }, label),
      contents.map((content, at) => make("td", { class: weapons[at].type }, content)),
    );
  const statRows = (linesOfWeapons) =>
    mergeLines(linesOfWeapons).map((heading) => {
      const lines = linesOfWeapons.map((all) => all.find((line) => isSameStat(line, heading)));
      const differs = new Set(lines.map((line) => JSON.stringify(line))).size > 1;
      return row(
        heading[1],
        lines.map((line) => (line ? formatStat(line) : DASH)),
        { class: differs && "differs" },
      );
    });
  const ruleLines = (weapon) => {
    const rules = part(weapon, "rules");
    return rules ? [["rules", formatLabel("catalogue.special_rules"), rules.join(" "), ""]] : [];
  };
  const timelines = weapons.map((weapon) => {
    const minute = part(weapon, "minute");
    return minute && !minute.overridden ? timeline(minute.timelines[0][1]) : null;
  });
  const names = weapons.map((weapon) => make("th", { scope: "col", class: weapon.type }, linkTo(weapon)));
  const listSummaries = (weapon) => partsIn(weapon, "summaries").filter(([key]) => key !== "ranges");
  const ranges = createRangeComparison(weapons);
  const statSection = [row("", weapons.map(art)), statRows(weapons.map((weapon) => partsIn(weapon, "stats")))];
  const ruleSection = [
    timelines.some(Boolean) &&
      row(
        formatLabel("catalogue.timeline"),
        timelines.map((drawing) => drawing ?? DASH),
      ),
    statRows(weapons.map((weapon) => [...ruleLines(weapon), ...listSummaries(weapon)])),
  ];
  const table = make(
    "table",
    {},
    make("thead", {}, make("tr", {}, make("td"), names)),
    make("tbody", {}, statSection),
    ranges?.rows,
    make("tbody", {}, ruleSection),
  );

  return [
    make(
      "div",
      { class: "comparison-body" },
      ranges?.sidebar,
      make("div", { class: "comparison", tabindex: 0, role: "group", "aria-label": "The comparison" }, table),
    ),
    make(
      "footer",
      {},
      make("span", { class: "muted" }, "Rows that differ are in bold."),
      button("Change the choice", () => closeWeapons({ ticked: weapons.map((weapon) => weapon.id) })),
    ),
  ];
}
