// The table of weapons.
import { DASH, columns, figureWithKey } from "book.js";
import { byId, fill, make } from "dom.js";
import { linkTo } from "links.js";
import { PAGE, change, place } from "place.js";
import { art, breakable, button } from "widgets.js";

// From the roomiest to the one that fits anywhere. The style sheet says what each leaves out.
const LAYOUTS = ["full", "tight", "stacked"];
const table = byId("weapons");
const body = table.tBodies[0];
const tableColumns = columns.filter((column) => !column.is_prose);
const proseColumns = columns.filter((column) => column.is_prose);
let matches = [];
let rowsShown = null;
let widthFitted = 0;

export function showList(latest) {
  matches = latest;
  showRows(matches.slice(0, place.rows));
  for (const box of body.querySelectorAll("input")) box.checked = place.ticked.includes(box.value);
  for (const cell of table.tHead.querySelectorAll("[data-key]")) {
    const direction = place.reverse ? "descending" : "ascending";
    cell.setAttribute("aria-sort", cell.dataset.key === place.sort ? direction : "none");
  }
  const rest = matches.length - place.rows;
  byId("more").hidden = rest <= 0;
  byId("more").textContent = `Show more (${rest.toLocaleString(document.documentElement.lang)} left)`;
}

// Rows that are right already are left alone, and so keep the keyboard's focus.
function showRows(weapons) {
  const wanted = JSON.stringify([weapons.map((weapon) => weapon.index), place.sort, limitedColumns()]);
  if (wanted === rowsShown) {
    if (byId("list").clientWidth !== widthFitted) fit();
    return;
  }
  rowsShown = wanted;
  const classes = tableColumns.map(classOf);
  classes.forEach((names, at) => {
    table.tHead.rows[0].cells[at + 2].className = names;
  });
  // Finding the layout means trying each, which is quick with one page of rows, and seldom changed by the rest.
  fill(
    body,
    weapons.slice(0, PAGE).map((weapon) => createRows(weapon, classes)),
  );
  fit();
  if (weapons.length <= PAGE) return;
  for (const weapon of weapons.slice(PAGE)) body.append(...createRows(weapon, classes));
  fit(LAYOUTS.slice(LAYOUTS.indexOf(table.className)));
}

function fit(layouts = LAYOUTS) {
  widthFitted = byId("list").clientWidth;
  for (const layout of layouts) {
    table.className = layout;
    if (layout === "stacked" || table.offsetWidth <= widthFitted) return;
  }
}

const limitedColumns = () => place.limits.map((limit) => figureWithKey.get(limit.key).column);

function classOf(column) {
  const names = [];
  if (column.is_secondary) names.push("own");
  if (column.key === place.sort || limitedColumns().includes(column.key)) names.push("asked");
  // Where there is room for only one column of figures, it is this one.
  const leadKey = tableColumns.some(({ key }) => key === place.sort) ? place.sort : "mad_minute";
  if (column.key === leadKey) names.push("lead");
  return names.join(" ");
}

// Return the row of stats, then a full-width row for the prose columns if `weapon` has text in any.
function createRows(weapon, classes) {
  const paragraphs = proseColumns
    .filter(({ texts }) => texts[weapon.index])
    .map(({ header, texts }) => make("p", { "data-label": header }, texts[weapon.index]));
  if (!paragraphs.length) return [row(weapon, classes)];
  const cells = [make("td", { class: "choose" }), make("td", { colspan: tableColumns.length + 1 }, paragraphs)];
  return [row(weapon, classes), make("tr", { class: `prose-row ${weapon.type}` }, cells)];
}

function row(weapon, classes) {
  const cells = tableColumns.map((column, at) => {
    const text = column.texts[weapon.index];
    const attributes = { class: classes[at], "data-label": column.header, "data-blank": text === null };
    return make("td", attributes, breakable(text ?? DASH));
  });
  const box = make("input", { type: "checkbox", value: weapon.id, "aria-label": `Compare ${weapon.name}` });
  return make(
    "tr",
    { class: weapon.type },
    make("td", { class: "choose" }, make("label", {}, box)),
    make("th", { scope: "row" }, linkTo(weapon, art(weapon), make("span", {}, weapon.name))),
    cells,
  );
}

// The button is not a tab stop, since Sort by does the same.
function heading({ key, header, meaning, min_width_rem: minWidth }) {
  const sort = () => change({ sort: key, reverse: place.sort === key && !place.reverse, rows: PAGE });
  return make(
    "th",
    { scope: "col", "data-key": key, "data-label": header, style: minWidth && `min-width: ${minWidth}rem` },
    button(header, sort, { title: meaning || null, tabindex: -1 }),
  );
}

fill(
  table.tHead,
  make(
    "tr",
    {},
    make("th", { scope: "col", class: "choose" }, make("span", { class: "unseen" }, "Compare")),
    [{ key: "name", header: "Name" }, ...tableColumns].map(heading),
  ),
);

body.addEventListener("input", ({ target: box }) => {
  const others = place.ticked.filter((id) => id !== box.value);
  change({ ticked: box.checked ? [...others, box.value] : others });
});
byId("more").addEventListener("click", () => {
  const first = place.rows;
  change({ rows: first + 3 * PAGE });
  body.querySelectorAll("a")[first].focus();
});
const isOnShow = () => place.view === "list";
addEventListener("resize", () => {
  if (isOnShow() && byId("list").clientWidth !== widthFitted) fit();
});
document.fonts.addEventListener("loadingdone", () => {
  if (isOnShow()) fit();
});
addEventListener("beforeprint", () => {
  if (isOnShow() && !byId("panel").open) showRows(matches);
});
addEventListener("afterprint", () => {
  if (isOnShow()) showList(matches);
});
