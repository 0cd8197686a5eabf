"""Dividing Markdown into pages for the Homebrewery, which cuts off whatever does not fit on one.

Heights are in lines of text. They are estimates for its two-column Letter page, with a safety margin.
"""

import re
import textwrap
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

_PAGE_LINES = 48.0
_LINE_CHARACTERS, _TABLE_CHARACTERS = 46, 105
_ROW_HEIGHT, _GAP_HEIGHT = 1.15, 1.0
_HEADING_LINES = 3.0
_MAX_PARAGRAPH_CHARACTERS = 30 * _LINE_CHARACTERS


class _Block(NamedTuple):
    text: str
    # In full-width lines, so a line of two-column text counts as half.
    height: float
    keep_with_next: bool = False


def paginate_markdown(markdown: str) -> str:
    """Insert page breaks in `markdown`. Tables span both columns, and repeat their headers on each page."""
    pages: list[list[str]] = [[]]
    used_height = 0.0
    for group in _iter_unbreakable_groups(markdown):
        height = sum(block.height for block in group)
        if used_height and height and used_height + height > _PAGE_LINES:
            pages.append([])
            used_height = 0
        pages[-1] += [block.text for block in group]
        used_height += height
    return "\n\n\\page\n\n".join("\n\n".join(page) for page in pages) + "\n"


def _iter_unbreakable_groups(markdown: str) -> Iterator[list[_Block]]:
    """Yield each run of blocks that must share a page."""
    group = []
    for text in re.split(r"\n{2,}", markdown.strip()):
        for block in _measure_blocks(text):
            group.append(block)
            if not block.keep_with_next:
                yield group
                group = []
    yield group


def _measure_blocks(text: str) -> Iterator[_Block]:
    if text.startswith("<!--"):
        yield _Block(text, 0)
    elif text.startswith("|"):
        yield from _split_table(text.splitlines())
    elif text.startswith("#"):
        # Only a title spans the columns by itself. Any other heading would be left in one, above a wide table.
        lines = _HEADING_LINES * ceil(len(text) / _LINE_CHARACTERS)
        yield _Block(text if text.startswith("# ") else _wrap_in_wide_block(text), lines, keep_with_next=True)
    else:
        is_name = text.startswith("**") and text.endswith("**")
        for chunk in (
            textwrap.wrap(text, _MAX_PARAGRAPH_CHARACTERS) if len(text) > _MAX_PARAGRAPH_CHARACTERS else [text]
        ):
            lines = sum(ceil(len(line) / _LINE_CHARACTERS) for line in chunk.splitlines())
            yield _Block(chunk, (lines + _GAP_HEIGHT / 2) / 2, keep_with_next=is_name)


def _split_table(lines: list[str]) -> Iterator[_Block]:
    header, rows = lines[:2], lines[2:]
    # Reserve space for a title and a heading above the table.
    available_height = _PAGE_LINES - 3 * _HEADING_LINES
    chunk: list[str] = []
    empty_height = height = 2 * _ROW_HEIGHT + 2 * _GAP_HEIGHT
    for row in rows:
        row_height = _ROW_HEIGHT * _estimate_row_lines(row)
        if chunk and height + row_height > available_height:
            yield _Block(_wrap_in_wide_block("\n".join(header + chunk)), height)
            chunk, height = [], empty_height
        chunk.append(row)
        height += row_height
    yield _Block(_wrap_in_wide_block("\n".join(header + chunk)), height)


def _estimate_row_lines(row: str) -> int:
    """Return the line count of `row`, assuming that only its longest cell wraps."""
    cells = [cell.strip() for cell in row.strip("|").split(" | ")]
    max_length = max(map(len, cells))
    available_width = max(12, _TABLE_CHARACTERS - sum(max(len(cell), 4) + 1 for cell in cells) + max_length)
    return ceil(max_length / available_width) or 1


def _wrap_in_wide_block(markdown: str) -> str:
    return f"{{{{wide\n{markdown}\n}}}}"
