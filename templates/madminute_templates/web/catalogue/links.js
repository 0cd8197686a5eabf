// Links to weapons: making them, following old ones, and saying when one leads nowhere.
import { weaponWithId, weapons } from "book.js";
import { byId, fill, make } from "dom.js";
import { squashed } from "finding.js";
import { change, openWeapons, place } from "place.js";

const MOST_SUGGESTED = 6;
// Weapons whose names would make one id each get a code after it.
const withoutCode = (id) => id.replace(/-[0-9a-f]{8}$/, "");

export function linkTo(weapon, ...content) {
  const open = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openWeapons([weapon.id]);
  };
  return make("a", { href: `#${weapon.id}`, onclick: open }, content.length ? content : weapon.name);
}

export const withCommas = (items) => items.map((item, at) => [at > 0 && ", ", item]);

// By its id, an id that it once had, or its name.
export function weaponKnownAs(id) {
  const lower = id.toLowerCase();
  return (
    weaponWithId.get(lower) ??
    weapons.find((weapon) => weapon.former_ids.includes(lower)) ??
    weapons.find((weapon) => weapon.name.toLowerCase() === lower)
  );
}

export const openedWeapons = () => [...new Set(place.open.map(weaponKnownAs).filter(Boolean))];

// A paragraph for each weapon that the address names and the book lacks.
export function lostWeapons() {
  return place.open
    .filter((id) => !weaponKnownAs(id))
    .map((id) => {
      const wanted = squashed(withoutCode(id));
      const alike = wanted ? weapons.filter((weapon) => squashed(withoutCode(weapon.id)).includes(wanted)) : [];
      const links = alike.slice(0, MOST_SUGGESTED).map((weapon) => linkTo(weapon));
      return make(
        "p",
        {},
        `This book has no weapon “${id}”. `,
        links.length > 0 && ["Did you mean ", withCommas(links), "?"],
      );
    });
}

export function showNotice() {
  // Where some of a link's weapons are found, their panel tells of the others.
  const lost = openedWeapons().length ? [] : lostWeapons();
  const ignored = place.ignored.map((setting) => make("p", {}, `This book has nothing for “${setting}” in the link.`));
  const dismiss = () => change({ open: lost.length ? [] : place.open });
  byId("notice").hidden = !lost.length && !ignored.length;
  fill(byId("notice"), make("div", {}, lost, ignored), make("button", { type: "button", onclick: dismiss }, "Dismiss"));
}
