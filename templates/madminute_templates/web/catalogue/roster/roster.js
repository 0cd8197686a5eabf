// The roster: a button for each character, and the form that adds, renames and removes them.
import { byId, fill, make } from "dom.js";
import { formatLabel } from "labels.js";
import { weaponKnownAs } from "links.js";
import { change, openWeapons, place } from "place.js";
import {
  Shooter,
  addCharacter,
  findCharacter,
  getSelectedLoadout,
  listCharacters,
  removeCharacter,
  rosterEvents,
  updateCharacter,
} from "shooter_store.js";
import { button, labelled } from "widgets.js";

/** @typedef {import("shooter_store.js").Character} Character */

const MAX_NAME_LENGTH = 40;
const createRosterElement = () => make("nav", { class: "roster", "aria-label": formatLabel("roster.title") });
// It is not in the template, so that a project's copy of an older template has it too.
const pageRoster = createRosterElement();
export const panelRoster = createRosterElement();

byId("controls")?.before(pageRoster);
rosterEvents.addEventListener("change", renderRosters);
addEventListener("storage", renderRosters);

/**
 * Return the character that the URL names if it carries the weapon `weaponId`, and otherwise the unnamed shooter.
 * @param {string} weaponId
 */
export function getCurrentShooter(weaponId) {
  const character = findCharacter(place.character);
  return new Shooter(
    weaponId,
    character && weaponKnownAs(character.weaponId)?.id === weaponId ? character.id : undefined,
  );
}

export function renderRosters() {
  for (const roster of [pageRoster, panelRoster]) {
    const focusedIndex = [...roster.children].findIndex((child) => child === document.activeElement);
    fill(roster, listCharacters().map(createCharacterButton));
    roster.querySelectorAll("button")[focusedIndex]?.focus();
  }
}

/** @param {Character} character */
function createCharacterButton(character) {
  const weapon = weaponKnownAs(character.weaponId);
  const name = make("b", {}, character.name);
  if (!weapon) {
    const message = formatLabel("roster.unknown_weapon", { weapon: character.weaponId });
    return button([name, make("small", {}, message)], () => removeAfterConfirmation(character), { title: message });
  }
  const { capacity = 0, shotsByCapacity } = getSelectedLoadout(character);
  const shots = shotsByCapacity?.[capacity];
  return button(
    [name, make("span", { class: "shots-left" }, shots), make("small", {}, weapon.name)],
    () => openWeapons([weapon.id], character.id),
    { class: weapon.type, "data-character": character.id, "aria-current": character.id === place.character && "true" },
  );
}

/**
 * Return whether `character` was removed.
 * @param {Character} character
 */
function removeAfterConfirmation({ id, name }) {
  const isConfirmed = confirm(formatLabel("roster.confirm_removal", { name }));
  if (isConfirmed) removeCharacter(id);
  return isConfirmed;
}

/**
 * Return the state for a new character. It copies `shooter`, except for another character's shots left.
 * @param {Shooter} shooter
 */
function copyState(shooter) {
  const { skill, stat, attackId, loadouts } = structuredClone(shooter.state);
  if (shooter.characterId) for (const loadout of Object.values(loadouts ?? {})) delete loadout.shotsByCapacity;
  return { skill, stat, attackId, loadouts };
}

/**
 * Return the buttons that add a character like `shooter` or edit it, and the container of the form that they open.
 * @param {Shooter} shooter
 */
export function createCharacterEditor(shooter) {
  const formContainer = make("div");

  /**
   * @param {HTMLElement} trigger
   * @param {Character} [character] The character to edit. If it is absent, the form adds one.
   */
  function openForm(trigger, character) {
    const input = make("input", {
      value: character?.name,
      required: true,
      pattern: ".*\\S.*",
      maxlength: MAX_NAME_LENGTH,
    });
    const form = make("form", { class: "character-form", autocomplete: "off" });
    const closeForm = () => {
      form.remove();
      trigger.focus();
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      closeForm();
      const name = input.value.trim();
      if (character) updateCharacter(character.id, { name });
      else change({ character: addCharacter({ ...copyState(shooter), name, weaponId: shooter.weaponId }) });
    };
    form.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      // By default it would close the whole panel.
      event.preventDefault();
      closeForm();
    };
    fill(
      form,
      labelled(formatLabel("roster.name"), input),
      make("button", { class: "primary" }, formatLabel("roster.save")),
      character &&
        button(formatLabel("roster.remove"), () => removeAfterConfirmation(character) && change({ character: "" })),
      button(formatLabel("roster.cancel"), closeForm),
    );
    fill(formContainer, form);
    input.focus();
    input.select();
  }

  const addButton = button(formatLabel("roster.add"), () => openForm(addButton), { class: "link" });
  const editButton = button(formatLabel("roster.edit"), () => openForm(editButton, findCharacter(place.character)), {
    class: "link",
    hidden: !shooter.characterId,
  });
  return { buttons: [editButton, addButton], formContainer };
}
