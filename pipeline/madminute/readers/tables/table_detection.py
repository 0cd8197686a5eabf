"""Locate the tables in a grid, among titles, legends, headings and repeated headers."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, groupby
from typing import NamedTuple

from madminute.readers.formats.grid import Grid
from madminute.readers.tables.header_units import is_unit_word
from madminute.readers.tables.headers import detect_table_kind, find_header_cells, map_header_keys, match_header
from madminute.readers.tables.library_rows import find_library_header_rows
from madminute_schemas.column import TableKind
from madminute_schemas.notation.text import is_blank_value, normalize_line
from madminute_schemas.weapons import WEAPONS


@dataclass(eq=False)
class TableBlock:
    """A header row and the rows under it, in the columns from `left` (inclusive) to `right` (exclusive)."""

    kind: TableKind
    header_row: int
    # The entire header row, so that its indexes are worksheet column indexes.
    headers: list[str]
    left: int
    right: int
    row_numbers: list[int] = field(default_factory=list)
    # The number of each repeated header row -> the section name in its first cell, or None.
    repeated_headers: dict[int, str | None] = field(default_factory=dict)
    # The columns with a header such as `Notes (GM)` that are read as custom columns.
    qualified_custom_indexes: set[int] = field(default_factory=set)

    @property
    def column_indexes(self) -> range:
        return range(self.left, self.right)

    @cached_property
    def keys_by_column(self) -> dict[int, str]:
        """Column index -> declared column key. It is cached, so read it only after `headers` is final."""
        return {
            self.left + offset: key
            for offset, key in map_header_keys(self.kind, self.headers[self.left : self.right]).items()
        }

    def find_column_index(self, key: str) -> int | None:
        return next(
            (column_index for column_index, column_key in self.keys_by_column.items() if column_key == key), None
        )


class _FilledSpan(NamedTuple):
    """Consecutive non-blank cells, from `left` (inclusive) to `right` (exclusive)."""

    left: int
    right: int


def find_table_blocks(grid: Grid, library_names: Collection[str] = ()) -> list[TableBlock]:
    candidate_rows = _find_candidate_header_rows(grid)
    library_header_rows = find_library_header_rows(grid, library_names)
    header_rows = sorted({*candidate_rows, *library_header_rows})
    row_numbers = list(grid.rows)
    blocks: list[TableBlock] = []
    # The blocks that no later header row has closed.
    open_blocks: list[TableBlock] = []
    for index, row_number in enumerate(header_rows):
        is_library_header = row_number in library_header_rows
        new_blocks = list(_iter_blocks_in_header_row(grid.rows[row_number], row_number, is_library_header))
        for block in list(open_blocks):
            lower_block = next(
                (
                    new_block
                    for new_block in new_blocks
                    if new_block.left < block.right and block.left < new_block.right
                ),
                None,
            )
            if lower_block is None:
                block.row_numbers.append(row_number)
            elif _is_repeated_header(block, lower_block):
                new_blocks.remove(lower_block)
                block.row_numbers.append(row_number)
                block.repeated_headers[row_number] = _get_section_from_header(block, lower_block.headers)
            else:
                open_blocks.remove(block)
                if not block.row_numbers and block.header_row == row_number - 1:
                    blocks.remove(block)
                    _merge_header_rows(block, lower_block)
        blocks += new_blocks
        open_blocks += new_blocks

        is_last = index + 1 == len(header_rows)
        end = len(row_numbers) if is_last else bisect_left(row_numbers, header_rows[index + 1])
        for block in open_blocks:
            block.row_numbers += row_numbers[bisect_right(row_numbers, row_number) : end]
    for block in blocks:
        _resolve_first_header(block)
    return blocks


def _find_candidate_header_rows(grid: Grid) -> list[int]:
    header_cells = find_header_cells(set(chain.from_iterable(grid.rows.values())))
    row_numbers = [row_number for row_number, row in grid.rows.items() if len(header_cells.intersection(row)) > 1]
    for row_number in row_numbers:
        _merge_unit_row_into_header(grid, row_number)
    # Exclude the unit rows that were just deleted, which may have matched as headers.
    return [row_number for row_number in row_numbers if row_number in grid.rows]


def _merge_unit_row_into_header(grid: Grid, row_number: int) -> None:
    """If the row after `row_number` has only units and dashes, append the units to the headers and delete it."""
    header = grid.rows.get(row_number, [])
    units = {}
    for column_index, (upper, lower) in enumerate(zip(header, grid.rows.get(row_number + 1, []), strict=False)):
        if is_blank_value(normalize_line(lower)) or lower == upper:
            continue
        match, unit = match_header(WEAPONS, upper), normalize_line(lower).strip("()[]")
        if not match or not is_unit_word(match.column, unit):
            return
        units[column_index] = unit
    if units:
        for column_index, unit in units.items():
            header[column_index] += f" ({unit})"
        del grid.rows[row_number + 1]


def _iter_blocks_in_header_row(row: list[str], row_number: int, is_library_header: bool) -> Iterator[TableBlock]:
    spans = [span for span in _iter_filled_spans(row) if find_header_cells(row[span.left : span.right])]
    while spans:
        left = spans[0].left
        right = _find_header_end(row, spans)
        spans = [span for span in spans if span.left > right]
        if kind := detect_table_kind(row[left:right]):
            yield TableBlock(kind, row_number, list(row), left, right)
        elif is_library_header and "name" in map_header_keys(WEAPONS, row[left:right]).values():
            yield TableBlock(WEAPONS, row_number, list(row), left, right)


def _iter_filled_spans(row: list[str]) -> Iterator[_FilledSpan]:
    left = 0
    for is_filled, cells in groupby(row, key=lambda cell: bool(cell.strip())):
        right = left + len(list(cells))
        if is_filled:
            yield _FilledSpan(left, right)
        left = right


def _find_header_end(row: list[str], spans: list[_FilledSpan]) -> int:
    """Return the exclusive end of the header that starts at `spans[0]`, including later spans of the same table."""
    left, right = spans[0]
    for next_span in spans[1:]:
        kind = detect_table_kind(row[left : next_span.right])
        if kind is None:
            continue
        current_keys = set(map_header_keys(kind, row[left:right]).values())
        next_keys = set(map_header_keys(kind, row[next_span.left : next_span.right]).values())
        if not current_keys or current_keys & next_keys or detect_table_kind(row[left:right]) not in (None, kind):
            break
        # A lone column of notes beyond a gap is a legend.
        if next_keys - {"notes"}:
            right = next_span.right
    return right


def _is_repeated_header(block: TableBlock, lower_block: TableBlock) -> bool:
    """Return whether `lower_block` repeats the headers of `block`. Its first header may be a section name."""
    if block.kind is not lower_block.kind or block.right != lower_block.right or abs(block.left - lower_block.left) > 1:
        return False
    first_column = min(block.left, lower_block.left)
    for column_index in range(first_column + 1, block.right):
        if (
            normalize_line(block.headers[column_index]).casefold()
            != normalize_line(lower_block.headers[column_index]).casefold()
        ):
            return False
    first_keys = {
        map_header_keys(block.kind, [candidate.headers[first_column]]).get(0) for candidate in (block, lower_block)
    }
    return len(first_keys) == 1 or first_keys == {None, block.kind.key_column.key}


def _get_section_from_header(block: TableBlock, headers: list[str]) -> str | None:
    first_section = headers[block.left]
    if map_header_keys(block.kind, [first_section]):
        return None
    return normalize_line(first_section) or None


def _merge_header_rows(upper: TableBlock, lower: TableBlock) -> None:
    for column_index, cell in enumerate(upper.headers[: len(lower.headers)]):
        if not lower.headers[column_index].strip():
            lower.headers[column_index] = cell


def _resolve_first_header(block: TableBlock) -> None:
    """If the repeated headers have section names in place of `Name`, treat the first header row in the same way."""
    first_section = _get_section_from_header(block, block.headers)
    has_name_column = (
        block.kind.key_column.key in map_header_keys(block.kind, block.headers[block.left : block.right]).values()
    )
    if has_name_column:
        # The first column is a custom column, such as `No.`, so its repeated header is not a section name.
        block.repeated_headers = {
            row: None if name == first_section else name for row, name in block.repeated_headers.items()
        }
    elif first_section and any(name != first_section for name in block.repeated_headers.values()):
        block.headers[block.left] = block.kind.key_column.header
        block.repeated_headers[block.header_row] = first_section
