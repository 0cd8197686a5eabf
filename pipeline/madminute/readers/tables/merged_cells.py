"""Expand merged cells, and join the rows that share a merged name."""

from bisect import bisect_right
from collections.abc import Iterator

from madminute.findings import file_codes
from madminute.findings.finding import Finding, create_finding
from madminute.findings.messages import quote_value
from madminute.readers.formats.grid import Grid
from madminute.readers.tables.table_detection import TableBlock
from madminute_schemas.notation.text import normalize_line

# Free-text columns, whose cells are concatenated. Custom columns are treated in the same way.
_CONCATENATED_KEYS = ("notes", "description", "source")


def fill_merged_cells(grid: Grid) -> None:
    """Copy each merged range's value to all of its rows in its first column, and clear its other cells."""
    row_numbers = list(grid.rows)
    for merge in grid.metadata.merged_ranges:
        text = grid.get_cell(merge.top, merge.left)
        is_struck = merge.left in grid.metadata.struck_cells.get(merge.top, ())
        for row_number in row_numbers[
            bisect_right(row_numbers, merge.top - 1) : bisect_right(row_numbers, merge.bottom)
        ]:
            row = grid.rows[row_number]
            for column in range(merge.left, min(merge.right + 1, len(row))):
                row[column] = text if column == merge.left else ""
            if is_struck:
                grid.metadata.struck_cells.setdefault(row_number, set()).add(merge.left)


def join_rows_with_merged_name(grid: Grid, block: TableBlock) -> list[Finding]:
    """Merge the rows that share a merged name cell into the first, and remove the others from `block`."""
    name_column = block.find_column_index(block.kind.key_column.key)
    findings: list[Finding] = []
    joined_rows = set()
    for merge in grid.metadata.merged_ranges:
        is_name = merge.left == merge.right == name_column and grid.get_cell(merge.top, merge.left).strip()
        if not is_name or merge.top <= block.header_row:
            continue
        for row_number in block.row_numbers[
            bisect_right(block.row_numbers, merge.top) : bisect_right(block.row_numbers, merge.bottom)
        ]:
            findings += _merge_into_upper_row(grid, block, row_number, merge.top)
            joined_rows.add(row_number)
    block.row_numbers = [row_number for row_number in block.row_numbers if row_number not in joined_rows]
    return findings


def _merge_into_upper_row(grid: Grid, block: TableBlock, lower_row: int, upper_row: int) -> Iterator[Finding]:
    """Copy `lower_row` into `upper_row`, concatenating free text. Report the first stat on which they conflict."""
    entry = grid.rows[upper_row]
    for column in block.column_indexes:
        upper, lower = grid.get_cell(upper_row, column), grid.get_cell(lower_row, column)
        if not lower.strip() or normalize_line(lower) == normalize_line(upper):
            continue
        key = block.keys_by_column.get(column)
        if not upper.strip():
            entry.extend([""] * (column + 1 - len(entry)))
            entry[column] = lower
        elif key is None or key in _CONCATENATED_KEYS:
            entry[column] = f"{upper}\n{lower}"
        else:
            problem = file_codes.MERGED_NAME(
                column=normalize_line(block.headers[column]), upper=quote_value(upper), lower=quote_value(lower)
            )
            yield create_finding(problem, grid.get_location(lower_row, column))
            return
