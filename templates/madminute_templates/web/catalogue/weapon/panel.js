// The panel that lies over the page: one weapon, or several side by side.
import { comparison } from "comparison.js";
import { details } from "details.js";
import { byId, fill, make } from "dom.js";
import { ignoreRepeatedClick } from "double_click.js";
import { lostWeapons, openedWeapons } from "links.js";
import { closeWeapons, place } from "place.js";
import { panelRoster } from "roster.js";
import { button } from "widgets.js";

const panel = byId("panel");
const bookTitle = document.title;
let shown = "";
// The element that had the focus when the panel opened, and the weapons and character that it opened with.
let openedFrom = null;

export function showPanel() {
  const weapons = openedWeapons();
  const wanted = weapons.length ? [...place.open, place.character].join() : "";
  if (wanted === shown) return;
  shown = wanted;
  if (!weapons.length) {
    document.title = bookTitle;
    panel.close();
    restoreFocus();
    return;
  }
  const isOne = weapons.length === 1;
  const title = isOne ? weapons[0].name : "Side by side";
  const heading = make("h2", { id: "panel-title", tabindex: -1 }, title);
  const lost = lostWeapons();
  document.title = `${title}: ${bookTitle}`;
  panel.className = isOne ? `one ${weapons[0].type}` : "several";
  fill(
    panel,
    make(
      "header",
      {},
      heading,
      button("Close", () => closeWeapons()),
    ),
    lost.length > 0 && make("div", { class: "notice", role: "alert" }, lost),
    isOne ? [panelRoster, details(weapons[0])] : comparison(weapons),
  );
  if (!panel.open) {
    openedFrom = { element: document.activeElement, weapons, character: CSS.escape(place.character) };
    panel.showModal();
  }
  panel.scrollTop = 0;
  heading.focus();
  ignoreRepeatedClick();
}

// The opener may be gone, as Compare is. Then the focus goes to its character, one of its rows, or the count.
function restoreFocus() {
  const rowLinks = openedFrom.weapons.map(({ id }) => byId("weapons").querySelector(`a[href="#${CSS.escape(id)}"]`));
  const characterButton = document.querySelector(`main [data-character="${openedFrom.character}"]`);
  const candidates = [openedFrom.element, characterButton, ...rowLinks.reverse(), byId("count")];
  const isFocusable = (element) => element && element !== document.body && element.getClientRects().length > 0;
  candidates.find(isFocusable)?.focus({ preventScroll: true });
}

// Esc closes the dialog by itself, and the address must follow.
panel.addEventListener("close", () => shown && !panel.open && closeWeapons());
panel.addEventListener("mousedown", ({ target, clientX, clientY }) => {
  const box = panel.getBoundingClientRect();
  const isOutside = clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom;
  if (target === panel && isOutside) closeWeapons();
});
