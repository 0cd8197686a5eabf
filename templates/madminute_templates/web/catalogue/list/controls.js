// The search, the filters and the order.
import { book, columns, weapons } from "book.js";
import { byId, counted, fill } from "dom.js";
import { showLimits } from "limits.js";
import { PAGE, change, place } from "place.js";
import { options } from "widgets.js";

// Each control's id, and the part of the place that it holds.
const FIELDS = { search: "q", type: "type", section: "section", sort: "sort" };

fill(byId("type"), options([["", "All"], ...Object.entries(book.types)]));
fill(byId("section"), options([["", "All"], ...book.sections.map((title) => [title, title])]));
fill(byId("sort"), options([["", "Book order"], ["name", "Name"], ...columns.map(({ key, header }) => [key, header])]));

for (const [id, name] of Object.entries(FIELDS)) {
  byId(id).addEventListener("input", () => change({ [name]: byId(id).value, rows: PAGE }));
}
byId("reverse").addEventListener("input", () => change({ reverse: byId("reverse").checked, rows: PAGE }));
byId("reset").addEventListener("click", () => {
  change({ q: "", type: "", section: "", limits: [], rows: PAGE });
  byId("count").focus();
});
byId("count").tabIndex = -1;
byId("controls").addEventListener("submit", (event) => event.preventDefault());

export function showControls(matches) {
  for (const [id, name] of Object.entries(FIELDS)) {
    if (byId(id).value !== place[name]) byId(id).value = place[name];
  }
  byId("reverse").checked = place.reverse;
  byId("controls").hidden = place.view === "key";
  byId("order").hidden = place.view !== "list";
  byId("reset").hidden = matches.length === weapons.length;
  byId("count").textContent = countInWords(matches.length);
  showLimits();
}

function countInWords(count) {
  if (!count) return "No weapon matches.";
  const all = counted(weapons.length, "weapon");
  return count === weapons.length ? all : `${count.toLocaleString(document.documentElement.lang)} of ${all}`;
}
