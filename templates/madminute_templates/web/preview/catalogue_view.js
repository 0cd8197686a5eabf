// The catalogue, in a frame. Its address holds all that the reader has chosen, so loading it again loses nothing.
import { setBuildStatus } from "build_status.js";
import { make } from "dom.js";
import { recall, remember } from "stored.js";

const SCROLLED = ["html", "#panel"];

export class CatalogueView {
  file = "index.html";
  #frame = make("iframe", { title: "The catalogue" });
  element = make("div", { id: "catalogue", class: "view" }, this.#frame);
  #version = null;
  // The frame's hash and scroll offsets, which are restored after the frame or the preview is reloaded.
  #position = recall("sessionStorage", "position:catalogue") ?? { hash: "", offsets: [] };

  constructor() {
    addEventListener("pagehide", () => this.#recordPosition());
    this.#frame.addEventListener("load", () => {
      for (const [selector, top] of this.#position.offsets) {
        this.#frame.contentDocument?.querySelector(selector)?.scrollTo({ top });
      }
    });
  }

  label() {
    return "Catalogue";
  }

  update(state) {
    const listed = state.files[this.file];
    setBuildStatus(this.element, state, listed);
    // A frame that failed to load, as it does while `watch` is stopped, has no document that we may see.
    const page = this.#frame.contentDocument;
    if (!listed || (listed.version === this.#version && page)) return;
    this.#version = listed.version;
    if (this.#recordPosition()) page.location.reload();
    else this.#frame.contentWindow.location.replace(`/${this.file}${this.#position.hash}`);
  }

  // Returns false if the catalogue is not loaded.
  #recordPosition() {
    const page = this.#frame.contentDocument;
    if (page?.location.pathname !== `/${this.file}`) return false;
    const offsets = SCROLLED.map((selector) => [selector, page.querySelector(selector)?.scrollTop ?? 0]);
    this.#position = { hash: page.location.hash, offsets };
    remember("sessionStorage", "position:catalogue", this.#position);
    return true;
  }
}
