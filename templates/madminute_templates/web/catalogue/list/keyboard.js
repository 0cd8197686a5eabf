// The keyboard shortcuts of the search box and the list.
import { byId } from "dom.js";

const ROW_OFFSETS = new Map([
  ["ArrowDown", 1],
  ["ArrowUp", -1],
]);

/** @param {string} selector */
const queryRows = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`#weapons tbody ${selector}`)]);

/** Return the element that stands for the first result in the current view. */
function getFirstResult() {
  return byId("list")?.hidden
    ? /** @type {SVGElement | null} */ (document.querySelector("#plot > svg"))
    : queryRows("a")[0];
}

/**
 * Return the action for `key` on the link or checkbox `target` of a row, if it has one.
 * @param {string} key
 * @param {HTMLElement} target
 */
function getRowAction(key, target) {
  const column = queryRows(target.localName);
  const index = column.indexOf(target);
  const offset = ROW_OFFSETS.get(key);
  if (offset) return () => (index + offset < 0 ? byId("search") : column[index + offset])?.focus();
  if (key === " " && target.matches("a")) return () => queryRows("input")[index].click();
  return null;
}

/**
 * Return the action for `key` pressed on `target`, if it has one.
 * @param {string} key
 * @param {HTMLElement} target
 */
function getAction(key, target) {
  if (target.id === "search") return ["Enter", "ArrowDown"].includes(key) ? () => getFirstResult()?.focus() : null;
  if (target.matches("textarea, input:not([type=checkbox], [type=number])")) return null;
  if (key === "/") return () => byId("search")?.focus();
  if (key.toLowerCase() === "c" && !target.matches("select")) return () => byId("compare")?.click();
  return target.matches("#weapons tbody :is(a, input)") ? getRowAction(key, target) : null;
}

addEventListener("keydown", (event) => {
  const isModified = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (isModified || event.isComposing || document.querySelector("dialog[open]")) return;
  const action = getAction(event.key, /** @type {HTMLElement} */ (event.target));
  if (!action) return;
  event.preventDefault();
  action();
});
