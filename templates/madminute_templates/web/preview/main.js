// The preview: a view of each thing that `watch` makes, kept up to date.
import { CardsView } from "cards_view.js";
import { CatalogueView } from "catalogue_view.js";
import { changeVisibility } from "change_visibility.js";
import { follow } from "connection.js";
import { byId, fill, make } from "dom.js";
import { FindingsView } from "findings_view.js";
import { PagesView } from "pages_view.js";
import { showStatus } from "status.js";
import { recall, remember } from "stored.js";

const PDF_LABELS = { "book.pdf": "Book", "sheets.pdf": "Sheets", "rules.pdf": "Reference", "cards.pdf": "Card sheets" };

// By name, which is how the address gives them: `#cards`, `#book.pdf`.
const views = new Map([
  ["cards", new CardsView(showInBook)],
  ["catalogue", new CatalogueView()],
  ["findings", new FindingsView()],
]);
const zooms = recall("sessionStorage", "zooms") ?? {};
let wanted = decodeURIComponent(location.hash.slice(1)) || "cards";
let state = null;

function pdfNames() {
  const made = Object.keys(state.files).filter((name) => name.endsWith(".pdf"));
  const usual = Object.keys(PDF_LABELS).filter((name) => made.includes(name));
  return [...new Set([...usual, ...made])];
}

// While the book has errors only they are shown. The other views keep their places behind them.
function currentName() {
  if (state.phase === "errors") return "findings";
  return views.has(wanted) ? wanted : "cards";
}

function choose(name) {
  wanted = name;
  history.replaceState(null, "", `#${encodeURIComponent(name)}`);
  show(true);
}

function showInBook(weaponId) {
  choose("book.pdf");
  views.get("book.pdf").showWeapon(weaponId);
}

// After a successful build, a missing PDF means that its template was deleted.
function removeDeletedViews() {
  for (const [name, view] of views) {
    if (view instanceof PagesView && state.phase === "done" && !(name in state.files)) {
      view.element.remove();
      views.delete(name);
    }
  }
}

function showTabs(names) {
  const tabs = byId("tabs");
  if (tabs.dataset.names !== names.join()) {
    const focused = document.activeElement.closest("#tabs button")?.value;
    tabs.dataset.names = names.join();
    fill(
      tabs,
      names.map((name) => make("button", { type: "button", value: name, onclick: () => choose(name) })),
    );
    [...tabs.children].find((tab) => tab.value === focused)?.focus();
  }
  for (const tab of tabs.children) {
    tab.textContent = views.get(tab.value).label(state);
    tab.disabled = state.phase === "errors" && tab.value !== "findings";
    tab.setAttribute("aria-pressed", tab.value === currentName());
  }
}

function showTools(view) {
  byId("show-change").hidden = !(state.change && changeVisibility.isHidden && view.zoomTo);
  byId("find").hidden = !view.find;
  byId("zoom-control").hidden = !view.zoomTo;
  byId("zoom").value = zooms[currentName()] ?? 100;
  byId("open").hidden = !(view.file in state.files);
  byId("open").href = `/${encodeURIComponent(view.file)}`;
  byId("open").textContent = `Open ${view.file}`;
}

function show(isOpening = false) {
  removeDeletedViews();
  for (const name of pdfNames()) {
    if (!views.has(name)) views.set(name, new PagesView(name, PDF_LABELS[name] ?? name));
  }
  const current = views.get(currentName());
  for (const [name, view] of views) {
    if (!view.element.isConnected) {
      byId("views").append(view.element);
      view.zoomTo?.((zooms[name] ?? 100) / 100);
    }
    view.element.inert = view !== current;
  }
  showTabs(["cards", ...pdfNames(), "catalogue", "findings"]);
  showTools(current);
  current.update(state, isOpening);
}

byId("zoom").addEventListener("input", (event) => {
  zooms[currentName()] = event.target.valueAsNumber;
  remember("sessionStorage", "zooms", zooms);
  views.get(currentName()).zoomTo(event.target.valueAsNumber / 100);
});
byId("find").addEventListener("input", (event) => views.get(currentName()).find(event.target.value));
byId("show-change").addEventListener("click", () => changeVisibility.setHidden(false));
changeVisibility.addEventListener("change", () => state && show());
addEventListener("hashchange", () => state && choose(decodeURIComponent(location.hash.slice(1))));

follow((latest, connection) => {
  state = latest;
  showStatus(state, connection, () => choose("findings"));
  if (connection === "live") show();
});
