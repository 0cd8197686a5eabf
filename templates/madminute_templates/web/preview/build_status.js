/**
 * Sets `data-build` on the `element` of a view, from which the style sheet dims it and labels it.
 * @param {HTMLElement} element
 * @param {{save: number, phase: string}} state
 * @param {{save: number} | undefined} file The view's file, or undefined if there is none.
 */
export function setBuildStatus(element, state, file) {
  const hasFailed = state.phase === "not-built";
  element.dataset.build = file?.save === state.save ? "current" : hasFailed ? "failed" : "pending";
  element.setAttribute("aria-busy", String(element.dataset.build === "pending"));
  element.classList.toggle("is-unmade", !file);
}
