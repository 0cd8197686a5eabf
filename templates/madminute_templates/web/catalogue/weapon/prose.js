// A description, which comes as blocks of styled text and never as markup.
import { make } from "dom.js";
import { linkTo, weaponKnownAs } from "links.js";

const TAGS = { bold: "strong", italic: "em", struck: "s", code: "code", highlighted: "mark" };

const BLOCKS = {
  paragraph: (block) => make("p", {}, block.spans.map(span)),
  heading: (block) => make("h4", {}, block.text),
  items: (block) =>
    make(
      block.start === null ? "ul" : "ol",
      { start: block.start },
      block.items.map((item) => make("li", {}, prose(item))),
    ),
  aside: (block) => make("blockquote", {}, prose(block.blocks)),
  verbatim: (block) => make("pre", {}, block.text),
  picture: (block) => make("p", { class: "muted" }, make("em", {}, block.caption)),
  rule: () => make("hr"),
  table: (block) =>
    make(
      "div",
      { class: "scroll" },
      make(
        "table",
        {},
        block.rows.map((row, at) =>
          make(
            "tr",
            {},
            row.map((cell) => make(at ? "td" : "th", {}, prose(cell))),
          ),
        ),
      ),
    ),
};

export const prose = (blocks) => blocks.map((block) => BLOCKS[block.kind]?.(block));

function span({ text, link, ...styles }) {
  let content = text;
  for (const [style, tag] of Object.entries(TAGS)) {
    if (styles[style]) content = make(tag, {}, content);
  }
  if (!link) return content;
  if (!link.startsWith("#")) return make("a", { href: link, target: "_blank", rel: "noreferrer" }, content);
  // It may point to a chapter of the book, which is not here.
  const weapon = weaponKnownAs(link.slice(1));
  return weapon ? linkTo(weapon, content) : content;
}

// The words alone, for searching.
export function plainText(blocks) {
  return blocks
    .flat(Infinity)
    .map((block) => {
      if (block.spans) return block.spans.map((each) => each.text).join("");
      return block.text ?? plainText(block.items ?? block.blocks ?? block.rows ?? []);
    })
    .join(" ");
}
