// The count of shots left. The shooter stores a separate count for each size of magazine.
import { part } from "book.js";
import { fill, make } from "dom.js";
import { button, labelled, options } from "widgets.js";

const MOST_SEGMENTS = 51;

export class Magazine {
  #shooter;
  #cap;
  #reloads;
  #onChange;
  #size;
  #count = make("input", { id: "left", type: "number", min: 0, oninput: () => this.#typed() });
  #gauge = make("div", { class: "gauge" });
  #triggers = [0, 1, 2].map(() => button("", (event) => this.#set(this.left - Number(event.currentTarget.value))));
  // A cartridge in the chamber stays there, so only an empty weapon loses its +1.
  #reload = button("", () => this.#set(this.left > 0 ? this.#most : this.#capacity));

  constructor(weapon, shooter, onChange) {
    this.#shooter = shooter;
    this.#cap = part(weapon, "cap");
    this.#reloads = part(weapon, "reloads") ?? {};
    this.#onChange = onChange;
    const { sizes } = this.#cap;
    this.#size = make(
      "select",
      { id: "capacity", oninput: () => this.#set(this.#storedCount) },
      options(
        sizes.map((size) => [size, size]),
        shooter.loadout.capacity,
      ),
    );
    this.#storeCount(this.#storedCount);
    this.element = make(
      "div",
      { class: "magazine" },
      make(
        "div",
        { class: "count" },
        labelled("Shots left", this.#count),
        sizes.length > 1 && labelled("CAP", this.#size),
        this.#gauge,
      ),
      make("div", { class: "triggers" }, this.#triggers, this.#reload),
    );
  }

  get #capacity() {
    return Number(this.#size.value);
  }

  get #most() {
    return this.#capacity + (this.#cap.plus_one ? 1 : 0);
  }

  get #storedCount() {
    return this.#shooter.loadout.shotsByCapacity?.[this.#capacity] ?? this.#most;
  }

  // A button for one shot, for the first Action's, and for the whole Round's.
  offer(actions) {
    const volleys = actions.map((action) => action.shots.length);
    const amounts = [1, volleys[0] ?? 1, volleys.reduce((sum, shots) => sum + shots, 0) || 1];
    this.#triggers.forEach((trigger, at) => {
      trigger.hidden = amounts.indexOf(amounts[at]) !== at;
      trigger.value = amounts[at];
      trigger.textContent = `Fire ${amounts[at]}`;
      // Not `disabled`, which would throw away the keyboard's place.
      trigger.setAttribute("aria-disabled", this.left === 0);
    });
    const time = this.#reloads[this.#capacity];
    fill(this.#reload, "Reload", time && make("small", {}, time));
    this.#reload.classList.toggle("primary", this.left === 0);
    this.#count.max = this.#most;
    this.#gauge.style.setProperty("--share", this.left / this.#most);
    this.#gauge.style.setProperty("--segments", this.#most <= MOST_SEGMENTS ? this.#most : 1);
  }

  #typed() {
    if (this.#count.value !== "") this.#set(Math.trunc(this.#count.valueAsNumber));
  }

  #set(left) {
    this.#storeCount(left);
    this.#onChange();
  }

  #storeCount(left) {
    this.left = Math.max(0, Math.min(left, this.#most));
    this.#count.value = this.left;
    const shotsByCapacity = { ...this.#shooter.loadout.shotsByCapacity, [this.#capacity]: this.left };
    this.#shooter.updateLoadout({ capacity: this.#capacity, shotsByCapacity });
  }
}
