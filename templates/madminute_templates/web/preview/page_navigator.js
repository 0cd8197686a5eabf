// Converts between the scroll offsets of a page view and the content of its PDF.
import { scrollByPixels } from "scroll_position.js";

/**
 * @typedef {object} Anchor As in `pdf_layout.py`.
 * @property {string} key
 * @property {string} title
 * @property {string | null} weapon_id
 * @property {number} page_index
 * @property {number} x
 * @property {number} y
 */

/**
 * @typedef {object} Alignment A point in the document, and its position in the viewport.
 * @property {string | null} key The anchor that the point is relative to, or null for the start of the document.
 * @property {number} pageOffset The distance from the anchor to the point, in pages.
 * @property {number} top The distance from the top of the viewport, in pixels.
 * @property {number} [left] The distance from the left of the viewport, as a fraction of its width.
 */

// The fraction of the viewport's height at which an entry is revealed, and the current page is determined.
const READING_LINE = 0.2;
const MARGIN_PIXELS = 16;
const PRECEDING_ANCHOR_COUNT = 3;
// The minimum height that remains visible below an anchor when the viewport shrinks.
const MIN_VISIBLE_PIXELS = 60;

export class PageNavigator {
  /** @type {HTMLElement[]} One element per page, with the page's aspect ratio. */
  pages = [];
  /** @type {Anchor[]} */
  anchors = [];
  /** @type {string | null} The key of the anchor that was last revealed. */
  selectedKey = null;
  #viewport;
  // Selects between the two pages of a spread.
  #preferredPageIndex = 0;

  /** @param {HTMLElement} viewport The scroll container. */
  constructor(viewport) {
    this.#viewport = viewport;
  }

  getCurrentPageIndex() {
    const { top, bottom, height } = this.#viewport.getBoundingClientRect();
    // One pixel lower, so that a revealed anchor at the top edge of a page counts as on that page.
    const line = top + READING_LINE * height + 1;
    const preferred = this.pages[this.#preferredPageIndex]?.getBoundingClientRect();
    // The last pages cannot always be scrolled up to the reading line.
    if (preferred && preferred.bottom > line && (preferred.top <= line || preferred.bottom <= bottom)) {
      return this.#preferredPageIndex;
    }
    return Math.max(
      0,
      this.pages.findIndex((page) => page.getBoundingClientRect().bottom > line),
    );
  }

  /** @param {number} pageIndex */
  scrollToPage(pageIndex) {
    this.selectedKey = null;
    this.pages[pageIndex].scrollIntoView({ inline: "nearest" });
    this.apply([{ key: null, pageOffset: pageIndex, top: MARGIN_PIXELS }]);
  }

  /** @param {Anchor} anchor */
  scrollToAnchor({ key }) {
    this.selectedKey = key;
    this.apply([{ key, pageOffset: 0, top: READING_LINE * this.#viewport.clientHeight, left: 0.1 }]);
  }

  /**
   * Returns alternatives in order of preference, because an edit can remove any anchor: the selected anchor and those on
   * the current page if they are visible, then the preceding anchors, then the page number.
   * @returns {Alignment[]}
   */
  capture() {
    const viewport = this.#viewport.getBoundingClientRect();
    const pageIndex = this.getCurrentPageIndex();
    /** @param {Anchor} anchor */
    const getPriority = (anchor) => (anchor.key === this.selectedKey ? 0 : 1);
    const visibleAnchors = this.anchors
      .filter((anchor) => anchor.key === this.selectedKey || anchor.page_index === pageIndex)
      .map((anchor) => {
        const page = this.pages[anchor.page_index].getBoundingClientRect();
        const top = page.top + anchor.y * page.height - viewport.top;
        return { anchor, top, left: (page.left + anchor.x * page.width - viewport.left) / viewport.width };
      })
      .filter(({ top, left }) => top >= 0 && top < viewport.height && left >= 0 && left < 1)
      .sort((first, second) => getPriority(first.anchor) - getPriority(second.anchor) || first.top - second.top);

    const page = this.pages[pageIndex].getBoundingClientRect();
    const pointTop = Math.max(page.top, viewport.top);
    const point = pageIndex + (pointTop - page.top) / page.height;
    const top = pointTop - viewport.top;
    const precedingAnchors = this.anchors
      .filter((anchor) => anchor.page_index + anchor.y <= point)
      .slice(-PRECEDING_ANCHOR_COUNT)
      .reverse();
    return [
      ...visibleAnchors.map(({ anchor, ...offsets }) => ({ key: anchor.key, pageOffset: 0, ...offsets })),
      ...precedingAnchors.map(({ key, page_index, y }) => ({ key, pageOffset: point - page_index - y, top })),
      { key: null, pageOffset: point, top },
    ];
  }

  /**
   * Scrolls to the first of `alignments` whose anchor exists.
   * @param {Alignment[]} alignments
   */
  apply(alignments) {
    if (!this.pages.length) return;
    for (const { key, pageOffset, top, left } of alignments) {
      const anchor =
        key === null ? { page_index: 0, x: 0, y: 0 } : this.anchors.find((candidate) => candidate.key === key);
      if (!anchor) continue;
      const point = anchor.page_index + anchor.y + pageOffset;
      // The epsilon keeps the top edge of a page on that page, despite rounding errors.
      this.#preferredPageIndex = Math.min(Math.floor(point + 1e-9), this.pages.length - 1);
      const page = this.pages[this.#preferredPageIndex].getBoundingClientRect();
      const viewport = this.#viewport.getBoundingClientRect();
      const pointTop = page.top + (point - this.#preferredPageIndex) * page.height - viewport.top;
      const pointLeft = page.left + anchor.x * page.width - viewport.left;
      scrollByPixels(
        this.#viewport,
        left === undefined ? 0 : pointLeft - left * viewport.width,
        pointTop - (top < viewport.height ? top : viewport.height - MIN_VISIBLE_PIXELS),
      );
      return;
    }
  }
}
