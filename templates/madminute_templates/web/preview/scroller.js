// A view that scrolls through many pictures, of which only those near the screen are fetched and held.
import { make } from "dom.js";
import { ScrollPosition } from "scroll_position.js";

export class Scroller {
  // The tiles that are on the screen, or nearly.
  near = new Set();
  #observer;

  constructor(attributes, { arrive, leave }, viewName, positionMapper) {
    this.element = make("section", { ...attributes, class: "view scroller", tabindex: 0 });
    this.position = new ScrollPosition(this.element, viewName, positionMapper);
    this.#observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          if (isIntersecting) {
            this.near.add(target);
            arrive(target);
          } else if (this.near.delete(target)) {
            leave(target);
          }
        }
      },
      { root: this.element, rootMargin: "50% 0px" },
    );
  }

  watch(tile) {
    this.#observer.observe(tile);
    return tile;
  }

  discard(tile) {
    this.#observer.unobserve(tile);
    this.near.delete(tile);
    tile.remove();
  }

  zoomTo(zoom) {
    this.position.preserve(() => this.element.style.setProperty("--zoom", zoom));
  }
}
