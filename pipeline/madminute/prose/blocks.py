"""Prose as plain data, which `typst/book_prose.typ` lays out and never evaluates."""

from collections.abc import Iterable, Iterator

import msgspec

# Both are in characters of running text.
_LINE_LENGTH, _NON_PARAGRAPH_LENGTH = 70, 1000


class Span(msgspec.Struct, omit_defaults=True):
    """A run of text in one style. A newline in `text` is a line break."""

    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    code: bool = False
    highlighted: bool = False
    # A URL, or `#` and the id of a weapon or a heading.
    link: str = ""
    # On the last span of an internal link: the text before and after the target's page number.
    page_reference: tuple[str, str] | None = None
    # A span with one of these has no text.
    icon: "Image | None" = None
    footnote: "list[Span] | None" = None


class _Block(msgspec.Struct, tag_field="kind", tag=str.lower):
    pass


class Paragraph(_Block):
    spans: list[Span]
    # True for a heading that is not in the book's outline, such as an aside's title.
    is_title: bool = False


class Heading(_Block):
    level: int
    text: str
    # The id that the author typed, if any. In a chapter, `LinkResolver` replaces it with a unique anchor.
    id: str = ""


class Image(_Block, tag="picture"):
    # Empty if the image was not loaded.
    path: str
    aspect: float
    alt: str
    caption: str
    # The requested width, in points or else as a fraction of the column. Zero means unset.
    width: float = 0
    relative_width: float = 0


class Items(_Block):
    """A list. `start` is the first item's number, or None for a bullet list."""

    start: int | None
    items: list[list["Block"]]


class Aside(_Block):
    blocks: list["Block"]


class Verbatim(_Block):
    text: str


class Table(_Block):
    """The first row holds the headers. `lengths` has the length of each column's longest paragraph."""

    alignments: list[str]
    lengths: list[int]
    rows: list[list[list["Block"]]]


class Rule(_Block):
    pass


Block = Paragraph | Heading | Image | Items | Aside | Verbatim | Table | Rule


class PageBreak(msgspec.Struct):
    line_index: int


def join_span_text(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def flatten_blocks(blocks: Iterable[Block]) -> list[Span]:
    """Return `blocks` as one run of spans, with a line break between paragraphs."""
    return [span for line in _iter_lines(blocks) for span in (Span("\n"), *line)][1:]


def iter_leaf_blocks(blocks: Iterable[Block]) -> Iterator[Block]:
    """Yield `blocks` in reading order, with each aside, list and table replaced by its content."""
    for block in blocks:
        match block:
            case Aside():
                yield from iter_leaf_blocks(block.blocks)
            case Items():
                yield from iter_leaf_blocks(child for item in block.items for child in item)
            case Table():
                yield from iter_leaf_blocks(child for row in block.rows for cell in row for child in cell)
            case _:
                yield block


def _iter_lines(blocks: Iterable[Block]) -> Iterator[list[Span]]:
    for block in iter_leaf_blocks(blocks):
        match block:
            case Paragraph():
                yield block.spans
            case Heading() | Verbatim():
                yield [Span(block.text)]
            case Image() if block.path:
                yield [Span("", icon=block), Span(f" {block.caption}")]


def estimate_text_length(blocks: Iterable[Block]) -> int:
    """Return the number of characters of running text that would take about the same height as `blocks`."""
    length = 0
    for block in blocks:
        if isinstance(block, Paragraph):
            text = join_span_text(block.spans)
            length += len(text) + _LINE_LENGTH * text.count("\n") + _LINE_LENGTH // 2
        else:
            length += _NON_PARAGRAPH_LENGTH
    return length


def renumber_heading_levels(blocks: Iterable[Block], top_level: int) -> None:
    """Renumber the headings in `blocks` in place, from `top_level` down with no level skipped, as PDF/UA requires."""
    open_levels: list[int] = []
    for block in blocks:
        if isinstance(block, Heading):
            open_levels = [level for level in open_levels if level < block.level] + [block.level]
            block.level = top_level + len(open_levels) - 1
