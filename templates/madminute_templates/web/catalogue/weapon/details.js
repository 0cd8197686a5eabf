// All that the book says of one weapon.
import { attackPanel } from "attack_panel.js";
import { columnWithKey, part, partsIn, readTable, weaponWithId, weapons } from "book.js";
import { make } from "dom.js";
import { formatLabel } from "labels.js";
import { linkTo } from "links.js";
import { madMinute } from "minute.js";
import { prose } from "prose.js";
import { art, breakable, tableSection } from "widgets.js";

// The tables that take the attack form's position for a weapon that has none.
const MODIFIER_GROUPS = ["attack_modifiers", "called_shots"];

export function details(weapon) {
  const tables = partsIn(weapon, "tables").map(readTable);
  const modifiers = part(weapon, "attack") ? [] : tables.filter((table) => MODIFIER_GROUPS.includes(table.key));
  const [notes, rules] = [part(weapon, "notes"), part(weapon, "rules") ?? []];
  return make(
    "div",
    { class: "details" },
    make("div", { class: "summary" }, art(weapon), make("p", { class: "profile" }, weapon.profile), stats(weapon)),
    attackPanel(weapon, modifiers.map(tableSection)),
    make(
      "div",
      { class: "rest" },
      rules.map((rule) => make("p", { class: "rule" }, rule)),
      make("div", { class: "prose" }, prose(part(weapon, "description") ?? [])),
      notes && make("p", { class: "notes" }, notes),
      variants(weapon),
      tables.filter((table) => !modifiers.includes(table)).map(tableSection),
      madMinute(weapon),
      partsIn(weapon, "origins").map(readTable).map(tableSection),
      part(weapon, "footnotes")?.map(([text]) => make("p", { class: "muted source" }, text)),
    ),
  );
}

export const formatStat = ([, , value, caption]) => [breakable(value), caption && [" ", make("small", {}, caption)]];

function stats(weapon) {
  const stat = (line) => {
    const [key, label] = line;
    const title = columnWithKey.get(key.split(".")[0])?.meaning || null;
    return make("div", { title }, make("dt", {}, label), make("dd", {}, formatStat(line)));
  };
  return make("dl", { class: "stats" }, partsIn(weapon, "stats").map(stat));
}

function variants(weapon) {
  const item = (link, variant) => make("li", {}, link, make("small", {}, part(variant, "variant")[1]));
  const base = weaponWithId.get(weapon.based_on);
  const own = weapons.filter((each) => each.based_on === weapon.id);
  if (!base && !own.length) return null;
  return make(
    "section",
    {},
    make("h3", {}, formatLabel("catalogue.variants")),
    make(
      "ul",
      { class: "variants" },
      base && item(linkTo(base, part(weapon, "variant")[0]), weapon),
      own.map((variant) => item(linkTo(variant), variant)),
    ),
  );
}
