"""Split plain text or Markdown into lines without markup."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from madminute_schemas.notation.text import normalize_line

# The rank of an entirely bold line. Headings have ranks 1 to 6.
BOLD_RANK = 7

_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_BLOCK_PREFIX = re.compile(r"(?:> ?)*(?:(?P<hashes>#{1,6}) |[-+*] (?![•*-] ))?")
_LIST_NUMBER = re.compile(r"^[0-9]{1,3}[.)] ")
_HEADING_END = re.compile(r" (?:#+|\{#[\w-]+\})$")
_FULLY_DELIMITED = re.compile(r"(?P<mark>\*{1,3}|_{1,3}|`|~~)(?P<text>(?:(?!(?<!\\)(?P=mark)).)+)(?P=mark)[:.]?")
_BOLD_WORDS = re.compile(r"(?<!\\)\*\*([^*]+)\*\*")
_STRUCK_WORDS = re.compile(r"(?<!\\)~~[^~]+~~")
_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)(?:\s?\{[^{}]*\})?")
_LINK = re.compile(r"(?<!\\)\[([^\[\]]+)\]\([^()]*(?:\([^()]*\))?\)")
_BREAKING_TAG = re.compile(r"(?<!\\)<(?:br|/?(?:p|t[dh]|li|d[dt]|h[1-6]|caption|summary))\b[^<>]*>", re.IGNORECASE)
_HEADING_TAG = re.compile(r"(?<!\\)<h([1-6])\b[^<>]*>", re.IGNORECASE)
_BOLD_TAG = re.compile(r"(?<!\\)</?(?:b|strong)>", re.IGNORECASE)
_OTHER_TAG = re.compile(
    r"(?<!\\)</?(?:div|span|img|a|table|thead|tbody|tr|[dou]l|details|blockquote|center|hr|i|em)\b[^<>]*>",
    re.IGNORECASE,
)
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_LAYOUT = re.compile(
    r"""
      [-=_*~:\s]+                         # an underline, a rule or a spacer
    | \\[a-z]+\b.*                        # \column and \page
    | \{\{.* | \}\} | :::.* | ```.*       # the edges of a block
    | \[[^\]]+\]:\ .* | <?https?://\S+    # a link's definition, or a bare address
    """,
    re.VERBOSE,
)


class ProseLine(NamedTuple):
    number: int
    text: str
    # A heading's level, `BOLD_RANK`, or None for any other line.
    rank: int | None = None
    # Whether the entire line is italic or a link.
    is_italic_or_link: bool = False
    is_struck: bool = False
    is_table_cell: bool = False

    @property
    def is_heading(self) -> bool:
        return self.rank is not None and self.rank < BOLD_RANK


def parse_plain_lines(raw_lines: list[str]) -> Iterator[ProseLine]:
    for line_number, raw_line in enumerate(raw_lines, 1):
        text = _LIST_NUMBER.sub("", normalize_line(raw_line))
        if text and not _LAYOUT.fullmatch(text):
            yield ProseLine(line_number, text)


def parse_markdown_lines(raw_lines: list[str]) -> Iterator[ProseLine]:
    """Yield one `ProseLine` per line, table cell, or segment between line-breaking HTML tags."""
    uncommented = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), "\n".join(raw_lines))
    for line_number, raw_line in enumerate(uncommented.split("\n"), 1):
        raw_line = _HEADING_TAG.sub(lambda tag: f"<br>{'#' * int(tag[1])} ", normalize_line(raw_line))
        is_table_row = raw_line.startswith("|")
        cells = _CELL_BORDER.split(raw_line) if is_table_row else [raw_line]
        for cell in cells:
            for part in _BREAKING_TAG.split(cell):
                line = parse_markdown_line(line_number, part)
                if line.text and not _LAYOUT.fullmatch(line.text):
                    yield line._replace(is_table_cell=is_table_row)


def parse_markdown_line(line_number: int, markdown: str) -> ProseLine:
    text = _OTHER_TAG.sub("", _BOLD_TAG.sub("**", _IMAGE.sub("", markdown))).strip()
    rank = None
    if prefix := _BLOCK_PREFIX.match(text):
        text = text[prefix.end() :]
        if prefix["hashes"]:
            rank = len(prefix["hashes"])
            text = _HEADING_END.sub("", text)
    text = _LIST_NUMBER.sub("", text).removesuffix("\\").strip()

    delimiters = set()
    while match := _FULLY_DELIMITED.fullmatch(text):
        delimiters.add(match["mark"].replace("_", "*"))
        text = match["text"]
    if rank is None and delimiters & {"**", "***"}:
        rank = BOLD_RANK
    is_italic_or_link = "*" in delimiters or _LINK.fullmatch(text) is not None
    text = _STRUCK_WORDS.sub("", _BOLD_WORDS.sub(r"\1", _LINK.sub(r"\1", text)))
    return ProseLine(
        line_number, normalize_line(_unescape_markdown(text)), rank, is_italic_or_link, is_struck="~~" in delimiters
    )


def _unescape_markdown(text: str) -> str:
    # `html.unescape` alone would also change the `&para` of `&parabellum`.
    text = re.sub(r"(?<!\\)&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    return _ESCAPE.sub(r"\1", text)
