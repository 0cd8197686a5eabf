"""Parsing the lines of a Markdown region into blocks."""

import re
from collections.abc import Sequence

from madminute.chapters.region_content import Block, RegionContent
from madminute.readers.markers import get_markdown_parser

_CHECKSUM_LINE = re.compile(r"<!-- madminute-checksum:([0-9a-f]+) -->")
_DELIMITER_ROW = re.compile(r"\|(?: ?:?-+:? ?\|)+")
_CELL_BOUNDARY = re.compile(r"(?<!\\)\|")
_INLINE_SYNTAX = re.compile(r"[\\&*_`\[<]")
_BOLD = re.compile(r"\*\*(.+)\*\*")


def format_checksum_line(checksum: str) -> str:
    return f"<!-- madminute-checksum:{checksum} -->"


def parse_markdown_region(lines: Sequence[str]) -> RegionContent:
    """Return a block for each non-blank line. Padding and escapes are ignored, since formatters rewrite them."""
    blocks: list[Block] = []
    checksum = None
    for line in filter(None, (" ".join(raw_line.split()) for raw_line in lines)):
        if match := _CHECKSUM_LINE.fullmatch(line):
            checksum = match[1]
        elif _DELIMITER_ROW.fullmatch(line) and blocks and blocks[-1].kind == "row":
            blocks[-1] = blocks[-1]._replace(kind="header")
        else:
            blocks.append(_parse_line(line))
    return RegionContent(blocks, checksum)


def _parse_line(line: str) -> Block:
    if line.startswith("|") and line.endswith("|"):
        cells = [_parse_plain_text(cell.strip()) for cell in _CELL_BOUNDARY.split(line[1:-1])]
        if None not in cells:
            return Block("row", tuple(cell or "" for cell in cells))
        return Block("other", tuple(cell.strip() for cell in _CELL_BOUNDARY.split(line[1:-1])))
    if (bold := _BOLD.fullmatch(line)) and (name := _parse_plain_text(bold[1])):
        return Block("name", (name,))
    text = _parse_plain_text(line)
    return Block("other", (line,)) if text is None else Block("text", (text,))


def _parse_plain_text(markdown: str) -> str | None:
    """Return `markdown` unescaped, or None if it has inline markup such as a link or emphasis."""
    if not _INLINE_SYNTAX.search(markdown):
        return markdown
    tokens = get_markdown_parser().parseInline(markdown)[0].children or ()
    return "".join(token.content for token in tokens) if all(token.type == "text" for token in tokens) else None
