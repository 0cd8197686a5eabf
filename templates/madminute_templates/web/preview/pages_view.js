// A PDF, as pictures of its pages.
import { setBuildStatus } from "build_status.js";
import { changeVisibility } from "change_visibility.js";
import { fetchJson } from "connection.js";
import { fill, make } from "dom.js";
import { PageNavigator } from "page_navigator.js";
import { PageToolbar } from "page_toolbar.js";
import { Scroller } from "scroller.js";
import { recall, remember } from "stored.js";

// A page that is only scrolled past is not fetched.
const LINGER_MS = 60;

export class PagesView {
  #label;
  #scroller;
  #navigator;
  #toolbar;
  #pageGrid = make("div", { class: "page-grid" });
  #marker = make("span", { class: "entry-marker" });
  #pages = [];
  #state = null;
  #requestedVersion = null;
  #layoutVersion = null;
  // The weapons to scroll to, as soon as the layout contains one of them.
  #pendingWeaponIds = [];

  constructor(file, label) {
    this.file = file;
    this.#label = label;
    this.#scroller = new Scroller(
      { "aria-label": label },
      {
        arrive: (page) => setTimeout(() => this.#draw(page), LINGER_MS),
        leave: (page) => fill(page.firstChild),
      },
      file,
      {
        capture: () => this.#navigator.capture(),
        apply: (alignments) => {
          this.#navigator.apply(alignments);
          this.#updatePageBox();
        },
      },
    );
    this.#navigator = new PageNavigator(this.#scroller.element);
    const hasSpreads = recall("sessionStorage", `spreads:${file}`) ?? file === "book.pdf";
    this.#toolbar = new PageToolbar(
      {
        showAnchor: (anchor) => this.#navigate(() => this.#navigator.scrollToAnchor(anchor)),
        showPage: (pageIndex) => this.#navigate(() => this.#navigator.scrollToPage(pageIndex)),
        setSpreads: (isEnabled) => this.#setSpreads(isEnabled),
      },
      hasSpreads,
    );
    this.#pageGrid.classList.toggle("has-spreads", hasSpreads);
    this.#scroller.element.append(this.#pageGrid);
    this.#scroller.element.addEventListener("scroll", () => this.#updatePageBox());
    this.element = make("div", { class: "view", "data-file": file }, this.#toolbar.element, this.#scroller.element);
  }

  label() {
    return this.#label;
  }

  zoomTo(zoom) {
    this.#scroller.zoomTo(zoom);
    this.#revealFirstPage();
  }

  showWeapon(weaponId) {
    this.#pendingWeaponIds = [weaponId];
    this.#showPendingWeapon();
  }

  // `isOpening` is true if the user has just selected this view.
  async update(state, isOpening) {
    this.#state = state;
    const listed = state.files[this.file];
    setBuildStatus(this.element, state, listed);
    for (const image of this.#pageGrid.querySelectorAll("img")) {
      image.classList.toggle("is-stale", image.dataset.version !== listed?.version);
    }
    this.#followChange(state.change, isOpening);
    this.#refresh();
    if (!listed || listed.version === this.#requestedVersion) return;
    this.#requestedVersion = listed.version;
    const layout = await fetchJson(this.#address());
    if (this.#requestedVersion !== listed.version) return;
    if (!layout) {
      this.#requestedVersion = null;
      return;
    }
    this.#layoutVersion = listed.version;
    this.#scroller.position.preserve(() => this.#layOut(layout));
    this.#revealFirstPage();
    this.#updatePageBox();
    this.#refresh();
  }

  // A change is followed once, and never while the user is reading elsewhere in this view.
  #followChange(change, isOpening) {
    const storageKey = `seenChange:${this.file}`;
    if (!change || change.version === recall("sessionStorage", storageKey)) return;
    remember("sessionStorage", storageKey, change.version);
    if (!changeVisibility.isHidden && (isOpening || this.#scroller.position.isAtTop)) {
      this.#pendingWeaponIds = change.weapons.map((weapon) => weapon.id);
    }
  }

  #refresh() {
    this.#toolbar.setChangedAnchors(this.#findAnchors(this.#state.change?.weapons.map((weapon) => weapon.id)));
    this.#showPendingWeapon();
    this.#updateMarker();
    for (const page of this.#scroller.near) this.#draw(page);
  }

  #findAnchors(weaponIds) {
    const ids = new Set(weaponIds);
    return this.#navigator.anchors.filter((anchor) => ids.has(anchor.weapon_id));
  }

  #showPendingWeapon() {
    const [anchor] = this.#findAnchors(this.#pendingWeaponIds);
    const listed = this.#state.files[this.file];
    if (anchor) this.#navigate(() => this.#navigator.scrollToAnchor(anchor));
    else if (listed?.save === this.#state.save && listed.version === this.#layoutVersion) this.#pendingWeaponIds = [];
  }

  #navigate(scroll) {
    this.#pendingWeaponIds = [];
    scroll();
    this.#scroller.position.record();
    this.#updatePageBox();
    this.#updateMarker();
  }

  // The first spread has no left page, and at a high zoom that gap would fill the viewport.
  #revealFirstPage() {
    const { element, position } = this.#scroller;
    if (position.isAtTop) element.scrollLeft = this.#pageGrid.matches(".has-spreads") ? element.scrollWidth / 2 : 0;
  }

  #updatePageBox() {
    this.#toolbar.setCurrentPage(this.#navigator.getCurrentPageIndex());
  }

  #updateMarker() {
    const anchor = this.#navigator.anchors.find(({ key }) => key === this.#navigator.selectedKey);
    this.#marker.remove();
    if (!anchor) return;
    this.#marker.style.setProperty("--x", anchor.x);
    this.#marker.style.setProperty("--y", anchor.y);
    this.#pages[anchor.page_index].firstChild.after(this.#marker);
  }

  #setSpreads(isEnabled) {
    remember("sessionStorage", `spreads:${this.file}`, isEnabled);
    this.#scroller.position.preserve(() => this.#pageGrid.classList.toggle("has-spreads", isEnabled));
  }

  #address() {
    return `/.pages/${encodeURIComponent(this.file)}`;
  }

  #layOut({ page_sizes: sizes, anchors }) {
    for (const page of this.#pages.splice(sizes.length)) this.#scroller.discard(page);
    sizes.forEach(([width, height], index) => {
      if (index === this.#pages.length) {
        const page = make("figure", { class: "page", "data-number": index + 1 }, make("div"), make("figcaption"));
        this.#pages.push(this.#pageGrid.appendChild(this.#scroller.watch(page)));
      }
      const page = this.#pages[index];
      page.style.setProperty("--width", width);
      page.style.setProperty("--height", height);
      page.lastChild.textContent = `${index + 1} of ${sizes.length}`;
    });
    this.#navigator.pages = this.#pages.map((page) => page.firstChild);
    this.#navigator.anchors = anchors;
    this.#toolbar.setDocument(anchors, sizes.length);
  }

  // The old picture stays, dimmed, until the new one has loaded.
  #draw(page) {
    const version = this.#layoutVersion;
    const isNeeded = () => this.#scroller.near.has(page) && version === this.#state.files[this.file]?.version;
    if (!isNeeded() || [page.loadingVersion, page.querySelector("img")?.dataset.version].includes(version)) return;
    page.loadingVersion = version;
    const finishLoading = (event) => {
      if (page.loadingVersion === version) page.loadingVersion = null;
      if (event.type === "load" && isNeeded()) fill(page.firstChild, event.target);
    };
    make("img", {
      src: `${this.#address()}/${page.dataset.number}?${version}`,
      alt: `Page ${page.dataset.number}`,
      "data-version": version,
      onload: finishLoading,
      onerror: finishLoading,
    });
  }
}
