// The book's data. Each column and figure holds a value for every weapon, at the weapon's `index`.
import { byId } from "dom.js";

export const book = JSON.parse(byId("data").textContent);
export const { weapons, columns, figures } = book;

weapons.forEach((weapon, index) => {
  weapon.index = index;
});

export const weaponWithId = new Map(weapons.map((weapon) => [weapon.id, weapon]));
export const columnWithKey = new Map(columns.map((column) => [column.key, column]));
export const figureWithKey = new Map(figures.map((figure) => [figure.key, figure]));

// A part of a weapon's working, such as "attack", or undefined if it has none.
export const part = (weapon, name) => book.parts[weapon.parts[name]];

// A part that lists other parts by index, such as "stats".
export const partsIn = (weapon, name) => (part(weapon, name) ?? []).map((index) => book.parts[index]);

// A table is stored as the indexes of its heading and its rows.
export function readTable(indexes) {
  const [[key, title, headers, remarks], ...rows] = indexes.map((index) => book.parts[index]);
  return { key, title, headers, remarks, rows };
}

// Return the chance that the dice reach `roll`.
export const getRollChance = (roll) => book.attack.chances[Math.max(0, roll)] ?? 0;

export const DASH = "–";
export const signed = (value) => (value > 0 ? `+${value}` : String(value));
