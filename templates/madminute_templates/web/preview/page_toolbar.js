// The controls of a page view: the search, the page box, the spreads option and the links to changed weapons.
import { changeVisibility } from "change_visibility.js";
import { fill, make } from "dom.js";
import { normalizeSearchText } from "search_text.js";

/** @typedef {import("page_navigator.js").Anchor} Anchor */

/**
 * @typedef {object} ToolbarActions
 * @property {(anchor: Anchor) => void} showAnchor
 * @property {(pageIndex: number) => void} showPage
 * @property {(hasSpreads: boolean) => void} setSpreads
 */

const MAX_CHANGE_LINKS = 6;

export class PageToolbar {
  #actions;
  /** @type {Anchor[]} */
  #anchors = [];
  #pageCount = 0;
  #matchIndex = 0;
  #renderedChange = "";
  #searchInput = make("input", {
    type: "search",
    placeholder: "Find a weapon",
    "aria-label": "Find a weapon",
    oninput: () => this.#showMatch(0),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter") this.#showMatch(this.#matchIndex + (event.shiftKey ? -1 : 1));
    },
  });
  #matchStatus = make("output");
  #pageInput = make("input", { type: "number", min: 1, "aria-label": "Page", onchange: () => this.#showTypedPage() });
  #pageCountLabel = make("span");
  #changeLinks = make("div", { class: "change-links", role: "group", "aria-label": "Just changed", hidden: true });

  /**
   * @param {ToolbarActions} actions
   * @param {boolean} hasSpreads
   */
  constructor(actions, hasSpreads) {
    this.#actions = actions;
    const spreadsInput = make("input", { type: "checkbox", checked: hasSpreads });
    spreadsInput.addEventListener("change", () => actions.setSpreads(spreadsInput.checked));
    this.element = make(
      "div",
      { class: "page-toolbar" },
      make("label", {}, "Page", this.#pageInput, this.#pageCountLabel),
      make("label", { class: "spreads-option" }, spreadsInput, "Spreads"),
      make("div", { class: "page-search" }, this.#searchInput, this.#matchStatus),
      this.#changeLinks,
    );
  }

  /**
   * @param {Anchor[]} anchors
   * @param {number} pageCount
   */
  setDocument(anchors, pageCount) {
    this.#anchors = anchors;
    this.#pageCount = pageCount;
    this.#pageInput.max = String(pageCount);
    this.#pageCountLabel.textContent = `of ${pageCount}`;
    this.#matchStatus.value = "";
  }

  /** @param {number} pageIndex */
  setCurrentPage(pageIndex) {
    this.#pageInput.value = String(pageIndex + 1);
  }

  /** @param {Anchor[]} anchors The entries of the changed weapons. */
  setChangedAnchors(anchors) {
    this.#changeLinks.hidden = changeVisibility.isHidden || !anchors.length;
    // Replacing identical buttons would discard the keyboard focus.
    const serializedChange = JSON.stringify(anchors);
    if (serializedChange === this.#renderedChange) return;
    this.#renderedChange = serializedChange;
    const links = anchors
      .slice(0, MAX_CHANGE_LINKS)
      .map((anchor) =>
        make("button", { type: "button", onclick: () => this.#actions.showAnchor(anchor) }, anchor.title),
      );
    const omittedCount = anchors.length - links.length;
    fill(
      this.#changeLinks,
      make("strong", {}, "Just changed:"),
      make("div", {}, links, omittedCount > 0 && `and ${omittedCount} more`),
      make("button", { type: "button", onclick: () => changeVisibility.setHidden(true) }, "Hide"),
    );
  }

  #showTypedPage() {
    const pageNumber = Math.round(this.#pageInput.valueAsNumber);
    if (Number.isNaN(pageNumber) || !this.#pageCount) return;
    this.#actions.showPage(Math.min(Math.max(pageNumber, 1), this.#pageCount) - 1);
  }

  /** @param {number} index Wraps around at either end of the matches. */
  #showMatch(index) {
    const matches = findMatches(this.#anchors, this.#searchInput.value);
    if (!matches.length) {
      this.#matchStatus.value = this.#searchInput.value.trim() ? "No match" : "";
      return;
    }
    this.#matchIndex = (index + matches.length) % matches.length;
    const match = matches[this.#matchIndex];
    this.#matchStatus.value = `${this.#matchIndex + 1} of ${matches.length}: ${match.title}`;
    this.#actions.showAnchor(match);
  }
}

/**
 * Returns the anchors whose titles contain every word of `query`: exact matches first, and weapons before headings.
 * @param {Anchor[]} anchors
 * @param {string} query
 */
function findMatches(anchors, query) {
  const words = query.split(/\s+/).map(normalizeSearchText).filter(Boolean);
  /** @param {Anchor} anchor */
  const getRank = (anchor) =>
    (normalizeSearchText(anchor.title) === words.join("") ? 0 : 2) + (anchor.weapon_id === null ? 1 : 0);
  return anchors
    .filter(({ title }) => words.length && words.every((word) => normalizeSearchText(title).includes(word)))
    .sort((first, second) => getRank(first) - getRank(second));
}
