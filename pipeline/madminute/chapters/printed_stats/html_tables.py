"""Extracting HTML tables from a text manuscript in one pass. End tags are optional, as in a browser."""

import html
import re
from collections import defaultdict
from collections.abc import Callable

from madminute.chapters.printed_stats.grid import Cell, Grid, Row
from madminute.findings.finding import SourceLocation
from madminute_schemas.notation.text import SUPERSCRIPTS, normalize_paragraphs

_TABLE_TAG = re.compile(r"(?<![\\`])<(/?(?:table|caption|tr|td|th))\b([^<>]*)>", re.IGNORECASE)
_BREAK_TAG = re.compile(r"</?(?:br|p|div|li|h[1-6])\b[^<>]*>", re.IGNORECASE)
_SUPERSCRIPT = re.compile(r"<sup>([0-9]+)</sup>(?![/⁄]|&frasl;)", re.IGNORECASE)
_OTHER_MARKUP = re.compile(r"<(del|s)>[^<]*</\1>|</?[a-z][^<>]*>|\*\*", re.IGNORECASE)
_TO_SUPERSCRIPT = str.maketrans("0123456789", SUPERSCRIPTS)
# Limits the cells that a colspan or rowspan can add to one row.
_MAX_COLUMN_COUNT = 100


class _TableBuilder:
    def __init__(self) -> None:
        self.grid = Grid([])
        # By column index: the index of the last row that a rowspan covers, and its cell.
        self._row_spans: dict[int, tuple[int, Cell]] = {}

    def start_row(self) -> None:
        self.grid.rows.append([])
        self._fill_row_spans()

    def add_cell(self, cell: Cell, attributes: str) -> None:
        if not self.grid.rows:
            self.start_row()
        row: Row = self.grid.rows[-1]
        if (row_span := _parse_span("rowspan", attributes)) > 1 and len(row) < _MAX_COLUMN_COUNT:
            self._row_spans[len(row)] = len(self.grid.rows) + row_span - 2, cell
        row.append(cell)
        padding = min(_parse_span("colspan", attributes) - 1, _MAX_COLUMN_COUNT - len(row))
        row.extend([Cell("", cell.location)] * padding)
        self._fill_row_spans()

    def _fill_row_spans(self) -> None:
        row = self.grid.rows[-1]
        while (span := self._row_spans.get(len(row))) and span[0] >= len(self.grid.rows) - 1:
            row.append(span[1])


def extract_html_tables(text: str, get_location: Callable[[int], SourceLocation]) -> tuple[dict[int, list[Grid]], str]:
    """Return the tables in `text` by starting line number, and `text` without them, with line numbers preserved."""
    grids: defaultdict[int, list[Grid]] = defaultdict(list)
    open_tables: list[_TableBuilder] = []
    remainder, *tokens = _TABLE_TAG.split(text)
    fragments = [remainder]
    line_number = remainder.count("\n") + 1
    for tag, attributes, content in zip(map(str.lower, tokens[::3]), tokens[1::3], tokens[2::3], strict=True):
        cell_source = ""
        if tag == "table" or (tag in ("tr", "td", "th") and not open_tables):
            open_tables.append(_TableBuilder())
            grids[line_number].append(open_tables[-1].grid)
        if tag == "/table":
            # After a nested table, the outer table resumes as a new grid, which preserves the reading order.
            del open_tables[-1:]
            if open_tables:
                open_tables[-1] = _TableBuilder()
                grids[line_number].append(open_tables[-1].grid)
        elif tag == "tr":
            open_tables[-1].start_row()
        elif tag in ("td", "th", "caption") and open_tables:
            # A blank line after the text ends an unclosed cell, so that the Markdown after it is still read.
            cell_source = content[: len(content) - len(content.lstrip())] + content.lstrip().partition("\n\n")[0]
            open_tables[-1].add_cell(Cell(_strip_markup(cell_source), get_location(line_number)), attributes)
        fragments += ["\n" * (attributes + cell_source).count("\n"), content[len(cell_source) :]]
        line_number += (attributes + content).count("\n")
    return grids, "".join(fragments)


def _parse_span(name: str, attributes: str) -> int:
    match = re.search(rf"""{name}\s*=\s*["']?([0-9]{{1,4}})""", attributes, re.IGNORECASE)
    return int(match[1]) if match else 1


def _strip_markup(source: str) -> str:
    text = _SUPERSCRIPT.sub(lambda match: match[1].translate(_TO_SUPERSCRIPT), source.replace("\n", " "))
    return normalize_paragraphs(html.unescape(_OTHER_MARKUP.sub("", _BREAK_TAG.sub("\n", text))))
