// Small parts that several views use.
import { book } from "book.js";
import { byId, make, makeShape } from "dom.js";

// Each choice is its value and its words.
export function options(choices, chosen) {
  return choices.map(([value, words]) => make("option", { value, selected: String(value) === String(chosen) }, words));
}

export const labelled = (words, control) => make("label", {}, words, control);

export function tick(words, attributes) {
  return make("label", { class: "tick" }, make("input", { type: "checkbox", ...attributes }), make("span", {}, words));
}

export const button = (words, onclick, attributes = {}) =>
  make("button", { type: "button", onclick, ...attributes }, words);

// Text that may break after a slash, but never inside a figure or a fraction.
export function breakable(text) {
  if (/^[-+]?\d\/\d{1,2}$|m\/yd$/.test(text)) return text;
  return text.split(/(?<=\/)/).map((piece, at) => [at > 0 && make("wbr"), piece]);
}

// The first cell of each row is its heading.
export function table(headers, rows) {
  const row = ([first, ...rest]) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, first),
      rest.map((cell) => make("td", {}, cell)),
    );
  const headerCells = headers.map((header) => make("th", { scope: "col" }, header));
  const sections = [make("thead", {}, make("tr", {}, headerCells)), make("tbody", {}, rows.map(row))];
  return make("div", { class: "scroll" }, make("table", {}, sections));
}

// One of a weapon's tables, with its title and remarks.
export function tableSection({ key, title, headers, rows, remarks }) {
  return make(
    "section",
    { "data-group": key },
    make("h3", {}, title),
    table(headers, rows),
    remarks.map((remark) => make("small", { class: "remark" }, remark)),
  );
}

// The weapon's picture, or else the silhouette of its kind.
export function art(weapon) {
  if (weapon.picture !== null) {
    const src = byId(`picture-${weapon.picture}`).textContent;
    return make("span", { class: "art" }, make("img", { src, alt: "", loading: "lazy", decoding: "async" }));
  }
  const drawing = book.silhouettes[weapon.silhouette];
  return make(
    "span",
    { class: "art" },
    drawing &&
      makeShape(
        "svg",
        { viewBox: `0 0 ${drawing.width} ${drawing.height}`, "aria-hidden": "true" },
        makeShape("path", { d: drawing.path, "fill-rule": "evenodd" }),
      ),
  );
}
