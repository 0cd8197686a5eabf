// The key: what each column and code means.
import { book, columns } from "book.js";
import { byId, fill, make } from "dom.js";

export function showKey() {
  const entries = columns
    .filter((column) => !column.is_secondary)
    .map((column) =>
      make(
        "div",
        {},
        make("h3", {}, column.header),
        make("p", {}, column.meaning),
        make(
          "dl",
          {},
          Object.entries(column.codes).map(([code, words]) => [make("dt", {}, code), make("dd", {}, words)]),
        ),
      ),
    );
  fill(
    byId("key"),
    make(
      "div",
      {},
      make("h3", {}, "The roll"),
      make(
        "p",
        {},
        `Roll ${book.attack.dice} + skill + stat. A shot hits if that reaches its number, which is the ` +
          "difficulty at its range less ACC and every other modifier. Open a weapon to have it worked out.",
      ),
    ),
    entries,
  );
}
