// The deck, with the cards that have just changed held beside it.
import { changeVisibility } from "change_visibility.js";
import { fetchJson } from "connection.js";
import { counted, fill, make } from "dom.js";
import { scrollByPixels } from "scroll_position.js";
import { Scroller } from "scroller.js";
import { normalizeSearchText } from "search_text.js";

const MOST_BROUGHT_FORWARD = 6;
// A browser makes only six requests at once, and a changed card must not wait behind those that were scrolled past.
const MOST_REQUESTS = 2;
// An edit can remove the first visible card, so the position includes the following cards too.
const POSITION_CARD_COUNT = 8;

export class CardsView {
  file = "cards.pdf";
  #deck = new Scroller(
    { id: "deck", "aria-label": "Cards" },
    {
      arrive: () => this.#fetchMore(),
      leave: (tile) => this.#empty(tile),
    },
    "cards",
    { capture: () => this.#capturePosition(), apply: (position) => this.#applyPosition(position) },
  );
  #heading = make("h2");
  #forward = make("div", { class: "tiles" });
  #changed = make(
    "aside",
    { id: "changed", hidden: true, tabindex: 0, "aria-label": "Just changed" },
    make("header", {}, this.#heading, make("button", { type: "button", onclick: () => this.#dismiss() }, "Hide")),
    this.#forward,
  );
  element = make("div", { id: "cards", class: "view" }, this.#changed, this.#deck.element);

  // By weapon id.
  #tiles = new Map();
  #order = "";
  #version = null;
  #search = "";
  #requests = 0;
  #showInBook;

  // `showInBook` is called with a weapon's id.
  constructor(showInBook) {
    this.#showInBook = showInBook;
  }

  label() {
    return "Cards";
  }

  zoomTo(zoom) {
    this.#deck.zoomTo(zoom);
  }

  find(words) {
    this.#search = normalizeSearchText(words);
    this.#filter();
    this.#deck.element.scrollTop = 0;
  }

  update({ deck, save, files }) {
    if (deck && deck.version !== this.#version) this.#deal(deck);
    this.#deck.position.preserve(() => {
      this.#changed.hidden = changeVisibility.isHidden || !this.#forward.children.length;
    });
    this.element.classList.toggle("is-stale", deck?.save !== save);
    this.element.classList.toggle("has-book", "book.pdf" in files);
    for (const tile of this.#wanted()) tile.isUnreachable = false;
    this.#fetchMore();
  }

  #capturePosition() {
    const viewportTop = this.#deck.element.getBoundingClientRect().top;
    const position = [];
    for (const tile of this.#deck.element.querySelectorAll(".card:not([hidden])")) {
      const { top, bottom, height } = tile.getBoundingClientRect();
      if (bottom > viewportTop) position.push({ id: tile.card.id, relativeTop: (top - viewportTop) / height });
      if (position.length === POSITION_CARD_COUNT) break;
    }
    return position;
  }

  #applyPosition(position) {
    const anchor = position.find(({ id }) => this.#tiles.get(id)?.hidden === false);
    if (!anchor) return;
    const { top, height } = this.#tiles.get(anchor.id).getBoundingClientRect();
    const viewportTop = this.#deck.element.getBoundingClientRect().top;
    scrollByPixels(this.#deck.element, 0, top - viewportTop - anchor.relativeTop * height);
  }

  #deal(deck) {
    this.#version = deck.version;
    for (const image of this.element.querySelectorAll("img")) image.classList.add("is-stale");
    const cards = new Map(deck.cards.map((card) => [card.id, card]));
    this.#deck.position.preserve(() => {
      this.element.style.setProperty("--aspect", deck.aspect);
      this.#layOut(cards);
      this.#bringForward(deck.changed.map((id) => cards.get(id)));
    });
  }

  #layOut(cards) {
    for (const card of cards.values()) {
      if (!this.#tiles.has(card.id)) this.#tiles.set(card.id, this.#deck.watch(makeTile()));
      assign(this.#tiles.get(card.id), card);
    }
    const order = [...cards.keys()].join();
    if (order === this.#order) return;
    this.#order = order;
    for (const [id, tile] of this.#tiles) {
      if (cards.has(id)) continue;
      this.#deck.discard(tile);
      this.#tiles.delete(id);
    }
    fill(
      this.#deck.element,
      make(
        "div",
        { class: "tiles" },
        [...cards.keys()].map((id) => this.#tiles.get(id)),
      ),
    );
    this.#filter();
  }

  #bringForward(cards) {
    const ids = new Set(cards.map((card) => card.id));
    for (const [id, tile] of this.#tiles) tile.classList.toggle("is-changed", ids.has(id));
    const shown = cards.slice(0, MOST_BROUGHT_FORWARD);
    const earlier = new Map([...this.#forward.children].map((tile) => [tile.card.id, tile]));
    fill(
      this.#forward,
      shown.map((card) => assign(earlier.get(card.id) ?? this.#makeForwardTile(card.id), card)),
    );
    const rest = cards.length > shown.length ? `, of which the first ${shown.length}` : "";
    this.#heading.textContent = `Just changed: ${counted(cards.length, "weapon")}${rest}`;
  }

  #makeForwardTile(id) {
    const tile = makeTile();
    const goThere = () => this.#tiles.get(id).scrollIntoView({ block: "center" });
    tile.append(
      make("button", { type: "button", onclick: goThere }, "Show in the deck"),
      make("button", { type: "button", class: "book-link", onclick: () => this.#showInBook(id) }, "Show in the book"),
    );
    return tile;
  }

  #dismiss() {
    changeVisibility.setHidden(true);
    this.#deck.element.focus();
  }

  #filter() {
    for (const tile of this.#tiles.values()) tile.hidden = !normalizeSearchText(tile.card.name).includes(this.#search);
  }

  #wanted() {
    return [...(this.#changed.hidden ? [] : this.#forward.children), ...this.#deck.near];
  }

  #fetchMore() {
    for (const tile of this.#wanted()) {
      if (this.#requests >= MOST_REQUESTS) return;
      if (tile.asked !== this.#version && !tile.isUnreachable) this.#draw(tile);
    }
  }

  async #draw(tile) {
    const { id, name } = tile.card;
    const version = this.#version;
    tile.asked = version;
    this.#requests += 1;
    const answer = await fetchJson(`/.cards/${id}`);
    this.#requests -= 1;
    if (tile.asked === version && answer) {
      const className = version !== this.#version && "is-stale";
      const pictures = answer.faces.map((src, at) =>
        make("img", { src, class: className, alt: `${name}, side ${at + 1}` }),
      );
      this.#deck.position.preserve(() => {
        fill(tile.faces, pictures, answer.failure && make("p", { class: "failure" }, answer.failure));
        if (pictures.length) tile.style.setProperty("--faces", pictures.length);
      });
    } else if (tile.asked === version) {
      tile.asked = null;
      tile.isUnreachable = true;
    }
    this.#fetchMore();
  }

  #empty(tile) {
    fill(tile.faces);
    tile.asked = null;
    tile.isUnreachable = false;
  }
}

function makeTile() {
  const caption = make("figcaption");
  const faces = make("div", { class: "faces" });
  return Object.assign(make("figure", { class: "card" }, caption, faces), { caption, faces });
}

// The old picture stays until the new one comes.
function assign(tile, card) {
  if (tile.card?.name !== card.name) tile.caption.textContent = card.name;
  tile.card = card;
  return tile;
}
