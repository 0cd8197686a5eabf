// The weapons that are ticked, held at the foot of the page until they are compared or cleared.
import { weaponWithId } from "book.js";
import { byId, fill, make } from "dom.js";
import { change, openWeapons, place } from "place.js";
import { button } from "widgets.js";

export function showTicked() {
  const { ticked } = place;
  byId("ticked").hidden = !ticked.length;
  fill(
    byId("ticked"),
    make(
      "ul",
      {},
      ticked.map((id) => make("li", {}, chip(weaponWithId.get(id)))),
    ),
    make("small", { class: "shortcut" }, make("kbd", {}, "C"), " compares"),
    button("Clear", () => change({ ticked: [] })),
    button(ticked.length < 2 ? "Tick one more" : `Compare ${ticked.length}`, compare, {
      id: "compare",
      class: "primary",
      "aria-keyshortcuts": "C",
      disabled: ticked.length < 2,
    }),
  );
}

function chip(weapon) {
  const untick = () => {
    change({ ticked: place.ticked.filter((id) => id !== weapon.id) });
    (place.ticked.length ? byId("ticked").querySelector("button") : byId("count")).focus({ preventScroll: true });
  };
  return button(`${weapon.name} ×`, untick, { "aria-label": `Untick ${weapon.name}` });
}

// The ticks are used up, so the next comparison starts afresh.
function compare() {
  const { ticked } = place;
  change({ ticked: [] });
  openWeapons(ticked);
}
