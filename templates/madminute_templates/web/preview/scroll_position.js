// A scroll position that is stored by content, and restored after a reload, a resize or a change of content.
import { recall, remember } from "stored.js";

/**
 * @template Position
 * @typedef {object} PositionMapper
 * @property {() => Position} capture Returns a JSON-serializable description of the visible content.
 * @property {(position: Position) => void} apply Scrolls to `position`, if that content exists.
 */

/** @template Position */
export class ScrollPosition {
  #element;
  #storageKey;
  #mapper;
  /** @type {Position | null} Null at the top. Restoring never changes it, so repeated resizes cause no drift. */
  #position;
  #knownOffsets = "0,0";
  #knownSize = "";

  /**
   * @param {HTMLElement} element The scroll container.
   * @param {string} viewName
   * @param {PositionMapper<Position>} mapper
   */
  constructor(element, viewName, mapper) {
    this.#element = element;
    this.#storageKey = `position:${viewName}`;
    this.#mapper = mapper;
    this.#position = recall("sessionStorage", this.#storageKey);
    element.addEventListener("scroll", () => this.#recordUserScroll());
    new ResizeObserver(() => this.#restore()).observe(element);
  }

  get isAtTop() {
    return this.#position === null;
  }

  /**
   * Calls `changeLayout`, then scrolls back to the content that was visible.
   * @param {() => void} changeLayout
   */
  preserve(changeLayout) {
    this.#recordUserScroll();
    changeLayout();
    this.#restore();
  }

  /** Stores the visible content as the position to restore. */
  record() {
    this.#position = this.#element.scrollTop > 0 ? this.#mapper.capture() : null;
    remember("sessionStorage", this.#storageKey, this.#position);
    this.#knownOffsets = this.#getOffsets();
  }

  #recordUserScroll() {
    // A resize can clamp the offsets before the resize observer runs.
    if (this.#getSize() === this.#knownSize && this.#getOffsets() !== this.#knownOffsets) this.record();
  }

  #restore() {
    if (this.#position !== null) this.#mapper.apply(this.#position);
    this.#knownOffsets = this.#getOffsets();
    this.#knownSize = this.#getSize();
  }

  #getOffsets() {
    return `${this.#element.scrollLeft},${this.#element.scrollTop}`;
  }

  #getSize() {
    return `${this.#element.clientWidth},${this.#element.clientHeight}`;
  }
}

/**
 * Ignores distances under one pixel, because any programmatic scroll cancels the user's smooth scroll.
 * @param {HTMLElement} element
 * @param {number} left
 * @param {number} top
 */
export function scrollByPixels(element, left, top) {
  if (Math.abs(left) >= 1 || Math.abs(top) >= 1) element.scrollBy(left, top);
}
