"""Classify a table's rows as entries, section headings or blank rows."""

import re
from typing import NamedTuple

from madminute.readers.formats.grid import Grid
from madminute.readers.tables.table_detection import TableBlock
from madminute_schemas.notation.text import is_blank_value, normalize_line

# A line drawn with characters, or the fence around text that was copied from Markdown.
_RULE_LINE = re.compile(r"[-=:+_ ]*|```\w*")


class FilledCell(NamedTuple):
    column: int
    text: str


class HeadingCandidate(NamedTuple):
    """The only significant cell of a row: a section heading, or the name of an incomplete entry."""

    row: int
    column: int
    text: str
    # Whether the cell is merged across the table, or is in the Section column.
    is_explicit_heading: bool
    # Whether all other cells of the row are blank, including those in custom columns.
    is_only_filled_cell: bool
    is_in_margin: bool

    @property
    def is_uppercase(self) -> bool:
        """Whether `text` is uppercase and has no digit, which excludes model names such as M1911."""
        return self.text.isupper() and not any(map(str.isdigit, self.text))


class RowClassifier:
    def __init__(self, grid: Grid, blocks: list[TableBlock]) -> None:
        self._grid = grid
        self.table_column_indexes = {
            column for columns in {block.column_indexes for block in blocks} for column in columns
        }
        self._merged_widths = {
            merge.top: merge.right - merge.left + 1 for merge in grid.metadata.merged_ranges if merge.right > merge.left
        }

    def classify_row(self, block: TableBlock, row_number: int, cells: list[str]) -> HeadingCandidate | bool:
        """Return a `HeadingCandidate` if the row may be a heading. Otherwise return whether it is an entry."""
        filled_cells, declared_cells = [], []
        for column, cell in enumerate(cells, block.left):
            text = normalize_line(cell) if cell else ""
            if is_blank_value(text) or _RULE_LINE.fullmatch(text):
                continue
            filled_cells.append(FilledCell(column, text))
            if column in block.keys_by_column:
                declared_cells.append(filled_cells[-1])
                if len(declared_cells) > 1:
                    return True
        # A value in a custom column, such as a row number, does not make a heading an entry.
        significant_cells = declared_cells or filled_cells or self._find_margin_heading(block, row_number)
        if len(significant_cells) != 1:
            return bool(significant_cells)

        [only_cell] = significant_cells
        key = block.keys_by_column.get(only_cell.column)
        is_explicit_heading = key == "section" or 2 * self._merged_widths.get(row_number, 0) > len(cells)
        if not (is_explicit_heading or key == "name" or only_cell.column <= block.left):
            return True
        return HeadingCandidate(
            row_number,
            *only_cell,
            is_explicit_heading=is_explicit_heading,
            is_only_filled_cell=len(filled_cells) < 2,
            is_in_margin=not filled_cells,
        )

    def _find_margin_heading(self, block: TableBlock, row_number: int) -> list[FilledCell]:
        """Return the heading cell to the left of `block`, if any: an adjacent cell, or the start of a merged range."""
        start_column = 0 if row_number in self._merged_widths else max(0, block.left - 1)
        for column in range(start_column, block.left):
            text = normalize_line(self._grid.get_cell(row_number, column))
            if text and column not in self.table_column_indexes:
                return [FilledCell(column, text)]
        return []
