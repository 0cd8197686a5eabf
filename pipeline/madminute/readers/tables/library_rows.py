"""Recognize the tables and rows that only name a library's weapons, and so need no Type."""

from collections.abc import Collection

from madminute.readers.formats.grid import Grid
from madminute.readers.tables.headers import find_header_cells, map_header_keys
from madminute_schemas.notation.text import normalize_line
from madminute_schemas.weapons import WEAPONS


def normalize_weapon_name(name: str) -> str:
    return normalize_line(name).casefold()


def find_library_header_rows(grid: Grid, library_names: Collection[str]) -> set[int]:
    """Return the numbers of the rows that have a Name header with one of `library_names` in the column below it."""
    if not library_names:
        return set()
    header_cells = find_header_cells({cell for row in grid.rows.values() for cell in row})
    name_headers = {cell for cell in header_cells if map_header_keys(WEAPONS, [cell]).get(0) == "name"}
    header_rows_by_column: dict[int, int] = {}
    row_numbers = set()
    for row_number, row in grid.rows.items():
        for column, header_row in header_rows_by_column.items():
            if normalize_weapon_name(grid.get_cell(row_number, column)) in library_names:
                row_numbers.add(header_row)
        header_rows_by_column |= {column: row_number for column, cell in enumerate(row) if cell in name_headers}
    return row_numbers
