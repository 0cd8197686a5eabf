// The attack panel's controls.
import { book, part, signed } from "book.js";
import { make } from "dom.js";
import { createShooterFields } from "shooter_fields.js";
import { loadDefaults, updateDefaults } from "shooter_store.js";
import { button, labelled, options, tick } from "widgets.js";

const tables = book.attack;

const withValue = (option) => `${option.label} (${signed(option.value)})`;
const select = (name, choices, chosen) => make("select", { name }, options(choices, chosen));

// `shooter` stores the skill, stat, mode, sight and load. The modifiers are not stored, since they could be overlooked.
export function attackForm(weapon, shooter, onChange) {
  const own = part(weapon, "attack");
  const bands = part(weapon, "bands") ?? [];
  const { loadout } = shooter;

  const initialMetres = loadDefaults().metres ?? getDefaultRange(bands, tables.reaches[own.reach]);
  const metres = make("input", { name: "metres", value: initialMetres, type: "number", min: 0, step: "any" });
  const shooterFields = createShooterFields(shooter.state, (values) => shooter.update(values));
  const mode = select(
    "mode",
    part(weapon, "penalties").map(({ id, label }) => [id, label]),
    loadout.mode,
  );
  const sight = createSightSelect(weapon, loadout.sight);
  const load = select(
    "load",
    Object.keys(own.loaded.damage).map((name) => [name, name || "Ordinary"]),
    loadout.load,
  );
  const bandButtons = bands.map((band) =>
    button(
      [band.band, make("small", {}, `to ${band.up_to.toLocaleString(document.documentElement.lang)}`)],
      () => {
        metres.value = band.up_to;
        changed();
      },
      { value: band.band },
    ),
  );
  const basics = make(
    "div",
    { class: "basics", oninput: changed },
    make("div", { class: "bands" }, bandButtons),
    make("div", { class: "fields figures" }, labelled("Range (m/yd)", metres), shooterFields.elements),
    make(
      "div",
      { class: "fields" },
      labelled("Mode", mode),
      labelled("Sight", sight),
      load.length > 1 && labelled("Load", load),
    ),
  );
  const modifiers = modifierControls(own, changed);

  function changed() {
    updateDefaults({ metres: metres.valueAsNumber >= 0 ? metres.valueAsNumber : null });
    shooter.updateLoadout({ mode: mode.value, load: load.value, sight: tables.sights[sight.value] });
    onChange();
  }

  return {
    basics,
    modifiers: modifiers.element,
    markBand(name) {
      for (const each of bandButtons) each.setAttribute("aria-pressed", each.value === name);
    },
    situation: () => ({
      metres: metres.valueAsNumber,
      mode: mode.value,
      sight: Number(sight.value),
      load: load.value,
      bonus: shooterFields.getTotal(),
      ...modifiers.chosen(),
    }),
  };
}

function getDefaultRange(bands, reach) {
  return bands.length ? bands[Math.floor((bands.length - 1) / 2)].up_to : reach.minimum;
}

// A sight is stored by its label, since its index can change when the book is rebuilt.
function createSightSelect(weapon, storedLabel) {
  const fittedIndex = part(weapon, "attack").sight;
  const indexes = [...new Set([...book.common_sights, ...part(weapon, "fitted_sights")])];
  const choices = indexes.map((index) => {
    const label = tables.sights[index];
    return [index, index > 0 && index === fittedIndex ? `${label} (fitted)` : label];
  });
  return select("sight", choices, indexes.find((index) => tables.sights[index] === storedLabel) ?? fittedIndex);
}

function modifierControls(own, onChange) {
  const groups = tables.groups
    .filter((group) => group.title)
    .map((group) =>
      labelled(
        group.title,
        select("modifier", [["", "–"], ...group.options.map((option) => [option.key, withValue(option)])]),
      ),
    );
  const alone = tables.groups
    .filter((group) => !group.title)
    .map(({ options: [option] }) => tick(withValue(option), { name: "modifier", value: option.key }));
  const accessories = tables.accessories.map((option) =>
    tick(withValue(option), { name: "accessory", value: option.key, checked: own.accessories.includes(option.key) }),
  );
  const phases = tables.modes[Object.values(own.modes)[0]].map((_, index) => [
    index,
    index ? `Phase ${index + 1}` : "–",
  ]);
  const phase = select("phase", phases);
  const clear = () => {
    element.reset();
    onChange();
  };
  const element = make(
    "form",
    { class: "modifiers", autocomplete: "off", oninput: onChange },
    make("h4", {}, "Modifiers", button("Clear", clear, { class: "link" })),
    make("div", { class: "fields" }, groups, labelled("Hold fire until", phase)),
    make("div", { class: "ticks" }, alone, own.rushed && tick("Loaded in a rush", { name: "rushed" }), accessories),
  );

  function chosen() {
    const values = new FormData(element);
    return {
      modifiers: values.getAll("modifier").filter(Boolean),
      accessories: values.getAll("accessory"),
      rushed: values.has("rushed"),
      phase: Number(phase.value),
    };
  }
  return { element, chosen };
}
