"""Detect rows of delimited text whose cells are misaligned with the header."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from madminute.findings import file_codes
from madminute.findings.finding import Finding, create_finding
from madminute.findings.messages import quote_value
from madminute.readers.formats.grid import DelimitedSource, Grid
from madminute.readers.tables.table_detection import TableBlock

# The two cells that an unquoted $1,200 is split into.
_THOUSANDS_HEAD = re.compile(r"\D{0,4}(?P<digits>\d{1,3})")
_THOUSANDS_TAIL = re.compile(r"\d{3}(?:\.\d\d)?\D{0,8}")
_COLUMNS_WITH_THOUSANDS = ("price", "produced", "rng", "rpm")


class _AlignmentError(NamedTuple):
    row: int
    column: int
    reason: str
    hint: str


class _AdjacentCells(NamedTuple):
    """`head` is a cell in a column whose values may have a thousands separator. `tail` is the next cell."""

    row: int
    head: str
    tail: str

    @property
    def may_be_split_number(self) -> bool:
        return bool(_THOUSANDS_TAIL.fullmatch(self.tail) and _THOUSANDS_HEAD.fullmatch(self.head))


def find_misaligned_rows(grid: Grid, block: TableBlock) -> dict[int, Finding]:
    """Map the number of each misaligned row to a finding for its most probable cause."""
    if grid.delimited_source is None:
        return {}
    rows = {row_number: grid.rows[row_number] for row_number in block.row_numbers}
    # Cell count -> row count. Single-cell rows are headings, and are excluded.
    length_counts = Counter(len(row) for row in rows.values() if len(row) > 1)
    errors = (
        *_find_split_numbers(rows, block, grid.delimited_source),
        *_find_overlong_rows(rows, block, length_counts, grid.delimited_source.delimiter),
        *_find_truncated_row(rows, block, length_counts, grid.delimited_source.unterminated_row),
    )
    findings: dict[int, Finding] = {}
    for error in errors:
        problem = file_codes.RAGGED_ROW(reason=error.reason, hint=error.hint)
        findings.setdefault(error.row, create_finding(problem, grid.get_location(error.row, error.column)))
    return findings


def _find_split_numbers(
    rows: dict[int, list[str]], block: TableBlock, source: DelimitedSource
) -> Iterator[_AlignmentError]:
    if source.delimiter != ",":
        return
    long_rows = {row_number: row for row_number, row in rows.items() if len(row) > len(block.headers)}
    lines: list[str] = []
    for column, key in block.keys_by_column.items():
        if key not in _COLUMNS_WITH_THOUSANDS:
            continue
        candidates = [pair for pair in _list_adjacent_cells(long_rows, column) if pair.may_be_split_number]
        # A stat column would reject the trailing digits, but a free-text column would accept them.
        next_key = block.keys_by_column.get(column + 1)
        if next_key is None or block.kind.columns[next_key].notation.is_text:
            candidates += _select_probable_splits(_list_adjacent_cells(rows, column))
        for pair in candidates:
            lines = lines or re.split(r"\r\n|\r|\n", source.text)
            joined_text = f"{pair.head},{pair.tail}"
            # A space or a quotation mark between them shows that two cells were meant.
            first_line, next_line = source.line_numbers[pair.row], source.line_numbers.get(pair.row + 1, len(lines) + 1)
            if any(joined_text in line for line in lines[first_line - 1 : next_line - 1]):
                reason = f"The comma in {joined_text} has split the figure across two cells."
                hint = (
                    f'Put it in quotation marks: "{joined_text}". If they are two values, type a space after the comma.'
                )
                yield _AlignmentError(pair.row, column, reason, hint)


def _list_adjacent_cells(rows: dict[int, list[str]], column: int) -> list[_AdjacentCells]:
    return [
        _AdjacentCells(row_number, row[column], row[column + 1])
        for row_number, row in rows.items()
        if len(row) > column + 1
    ]


def _select_probable_splits(pairs: list[_AdjacentCells]) -> list[_AdjacentCells]:
    """Return the `pairs` that are probably one split number, given the other values in the two columns."""
    candidates = [pair for pair in pairs if pair.may_be_split_number]
    if not candidates:
        return []
    # A split number usually ends in 0, 5 or 9. A column of page numbers has other final digits too.
    short_numbers = [pair for pair in pairs if pair.tail.isdigit() and len(pair.tail) <= 3]
    if len(short_numbers) < 2 or all(pair.may_be_split_number and pair.tail[-1] in "059" for pair in short_numbers):
        return candidates

    # Next to page numbers, still detect $1,050 by its leading zero, and $1,200 if no other price is under $10.
    heads = {pair.row: _THOUSANDS_HEAD.fullmatch(pair.head) for pair in pairs}
    single_digit_rows = [row for row, head in heads.items() if head and len(head["digits"]) == 1]
    is_unpadded = not any(pair.tail.startswith("0") for pair in short_numbers if not pair.may_be_split_number)
    return [
        pair
        for pair in candidates
        if (is_unpadded and pair.tail.startswith("0") and pair.tail.endswith("0"))
        or (single_digit_rows == [pair.row] and pair.tail.endswith("00"))
    ]


def _find_overlong_rows(
    rows: dict[int, list[str]], block: TableBlock, length_counts: Counter[int], delimiter: str
) -> Iterator[_AlignmentError]:
    length = len(block.headers)
    # Extra cells are expected if the header row has other content to the right of the table.
    if length != block.right:
        return
    # Some programs end every row with a separator.
    has_uniform_rows = 2 * length_counts[length] >= length_counts.total()
    separator = "a tab" if delimiter == "\t" else quote_value(delimiter)
    for row_number, row in rows.items():
        if len(row) > length and (row[length].strip() or (has_uniform_rows and not any(row[length:]))):
            reason = f"This row has {len(row)} cells, but the header has {length}."
            hint = f"Put quotation marks around any value that holds {separator}, or delete the spare one."
            yield _AlignmentError(row_number, length, reason, hint)


def _find_truncated_row(
    rows: dict[int, list[str]], block: TableBlock, length_counts: Counter[int], unterminated_row: int | None
) -> Iterator[_AlignmentError]:
    if unterminated_row is None or unterminated_row not in rows:
        return
    cell_count = len(rows[unterminated_row])
    # Some people leave out the empty cells at the end of every row.
    short_row_count = sum(count for length, count in length_counts.items() if length < block.right)
    if 1 < cell_count < block.right and short_row_count == 1 and length_counts.total() > 1:
        reason = (
            f"The file stops after {cell_count} of this row's {len(block.headers)} cells, so it may have been cut off."
        )
        yield _AlignmentError(
            unterminated_row, cell_count - 1, reason, "Save it again, or finish the row and press Enter."
        )
