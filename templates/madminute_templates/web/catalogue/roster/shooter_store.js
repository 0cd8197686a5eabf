// The stored state of each shooter: the roster's characters, and an unnamed shooter for each weapon.
import { recall, remember } from "stored.js";

/**
 * @typedef {object} Loadout The state of one attack of a weapon.
 * @property {string} [mode]
 * @property {string} [load]
 * @property {string} [sight]
 * @property {number} [capacity]
 * @property {Record<number, number>} [shotsByCapacity]
 *
 * @typedef {object} ShooterState
 * @property {number | null} [skill]
 * @property {number | null} [stat]
 * @property {string} [attackId] The id of the selected secondary attack, or an empty string for the weapon's own.
 * @property {Record<string, Loadout>} [loadouts] By `attackId`.
 *
 * @typedef {ShooterState & {id: string, name: string, weaponId: string}} Character
 * @typedef {{metres?: number | null, skill?: number | null, stat?: number | null}} Defaults
 */

// Pages opened from files share their storage, so the keys include the book's title.
const BOOK_TITLE = document.title;

/**
 * A JSON value in `storage`. It is read before each update, since another tab may have changed it.
 * @template Value
 */
class StoredValue {
  #storage;
  #key;
  // The last value written, for a browser that refuses storage.
  #fallback;

  /**
   * @param {"localStorage" | "sessionStorage"} storage
   * @param {string} name
   * @param {Value} initialValue
   */
  constructor(storage, name, initialValue) {
    this.#storage = storage;
    this.#key = `madminute ${name} ${BOOK_TITLE}`;
    this.#fallback = initialValue;
  }

  /** @returns {Value} */
  read() {
    return recall(this.#storage, this.#key) ?? this.#fallback;
  }

  /** @param {(value: Value) => Value} transform */
  update(transform) {
    this.#fallback = transform(this.read());
    remember(this.#storage, this.#key, this.#fallback);
  }
}

const characters = new StoredValue("localStorage", "roster", /** @type {Character[]} */ ([]));
const unnamedShooters = new StoredValue("sessionStorage", "shooters", /** @type {Record<string, ShooterState>} */ ({}));
const defaults = new StoredValue("sessionStorage", "defaults", /** @type {Defaults} */ ({}));

/** Dispatches `change` when a character is added, updated or removed. */
export const rosterEvents = new EventTarget();

/** Return the range, skill and stat that were last entered. */
export const loadDefaults = () => defaults.read();

/** @param {Defaults} changes */
export const updateDefaults = (changes) => defaults.update((values) => ({ ...values, ...changes }));

export const listCharacters = () => characters.read();

/** @param {string} id */
export const findCharacter = (id) => listCharacters().find((character) => character.id === id);

/** @param {(list: Character[]) => Character[]} transform */
function updateRoster(transform) {
  characters.update(transform);
  rosterEvents.dispatchEvent(new Event("change"));
}

/**
 * Add a character to the roster, and return its id.
 * @param {Omit<Character, "id">} character
 */
export function addCharacter(character) {
  const id = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  updateRoster((list) => [...list, { ...character, id }]);
  return id;
}

/**
 * @param {string} id
 * @param {Partial<Character>} changes
 */
export function updateCharacter(id, changes) {
  updateRoster((list) => list.map((character) => (character.id === id ? { ...character, ...changes } : character)));
}

/** @param {string} id */
export function removeCharacter(id) {
  updateRoster((list) => list.filter((character) => character.id !== id));
}

/** The state of whoever uses a weapon: a character, or else the weapon's unnamed shooter. */
export class Shooter {
  /**
   * @param {string} weaponId
   * @param {string} [characterId]
   */
  constructor(weaponId, characterId) {
    this.weaponId = weaponId;
    this.characterId = characterId;
  }

  /**
   * An unnamed shooter's blank skill and stat take the defaults.
   * @returns {ShooterState}
   */
  get state() {
    if (this.characterId) return findCharacter(this.characterId) ?? {};
    const state = unnamedShooters.read()[this.weaponId] ?? {};
    const { skill, stat } = loadDefaults();
    return { ...state, skill: state.skill ?? skill, stat: state.stat ?? stat };
  }

  /** The loadout of the selected attack. */
  get loadout() {
    return getSelectedLoadout(this.state);
  }

  /** @param {ShooterState} changes */
  update(changes) {
    if (this.characterId) updateCharacter(this.characterId, changes);
    else unnamedShooters.update((states) => ({ ...states, [this.weaponId]: { ...this.state, ...changes } }));
  }

  /** @param {Loadout} changes */
  updateLoadout(changes) {
    const { attackId = "", loadouts } = this.state;
    this.update({ loadouts: { ...loadouts, [attackId]: { ...this.loadout, ...changes } } });
  }
}

/**
 * @param {ShooterState} state
 * @returns {Loadout}
 */
export const getSelectedLoadout = ({ attackId = "", loadouts }) => loadouts?.[attackId] ?? {};
