"""Selecting rows from source tables, and composing one row from the cells of several."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from madminute.findings.finding import SourceLocation
from madminute.readers.tables.table import SourceTable, TextColumn
from madminute.readers.tables.translation_columns import parse_translation_header
from madminute_schemas.notation.text import is_blank_value, normalize_line


class TableRow(NamedTuple):
    table: SourceTable
    row_index: int

    def get_text(self, key: str) -> str:
        """Return the cell in the column `key` as one line, or an empty string if the table lacks that column."""
        column = self.table.columns.get(key)
        return normalize_line(column.cells[self.row_index]) if column else ""

    def get_location(self, key: str) -> SourceLocation:
        return self.table.get_location(self.row_index, self.table.columns.get(key))


class _LocatedCells(list[str]):
    """The only cell of a column in a `ComposedTable`."""

    def __init__(self, text: str, location: SourceLocation) -> None:
        super().__init__([text])
        self.location = location


@dataclass
class ComposedTable(SourceTable):
    """One row whose cells come from `layers`. Each cell keeps its own source location and unit."""

    layers: Sequence[TableRow] = ()

    def get_location(self, index: int, column: TextColumn | None) -> SourceLocation:
        if column and isinstance(column.cells, _LocatedCells):
            return column.cells.location
        return self.layers[0].get_location(self.kind.key_column.key)


def iter_table_rows(tables: Iterable[SourceTable]) -> Iterator[TableRow]:
    return (TableRow(table, index) for table in tables for index in range(len(table.row_numbers)))


def list_layers(row: TableRow) -> Sequence[TableRow]:
    """Return the source rows that supply the cells of `row`, highest precedence first."""
    return row.table.layers if isinstance(row.table, ComposedTable) else [row]


def group_into_tables(rows: Iterable[TableRow]) -> list[SourceTable]:
    """Return one table for each run of consecutive `rows` that have the same table."""
    runs = (list(run) for _, run in groupby(rows, key=lambda row: id(row.table)))
    return [_select_rows(run[0].table, [row.row_index for row in run]) for run in runs]


def _select_rows(table: SourceTable, indexes: Sequence[int]) -> SourceTable:
    if isinstance(table, ComposedTable):
        return table

    def select_cells(columns: Mapping[str, TextColumn]) -> dict[str, TextColumn]:
        return {key: column._replace(cells=[column.cells[i] for i in indexes]) for key, column in columns.items()}

    sections = [table.sections[index] for index in indexes]
    section_titles = set(sections)
    return replace(
        table,
        row_numbers=[table.row_numbers[index] for index in indexes],
        line_numbers=[table.line_numbers[index] for index in indexes],
        sections=sections,
        headings=[heading for heading in table.headings if heading.text in section_titles],
        columns=select_cells(table.columns),
        custom_columns=select_cells(table.custom_columns),
    )


def compose_row(row: TableRow, base: TableRow, inherited_keys: Collection[str]) -> TableRow:
    """Return `row` with its blank cells in `inherited_keys`, and its blank custom cells, taken from `base`."""
    table, heading = row.table, row.table.sections[row.row_index]
    columns = _locate_cells(row, table.columns)
    custom_columns = _locate_cells(row, table.custom_columns)
    # A heading above `row` counts as its Section.
    filled_keys = {key for key in columns if row.get_text(key)} | ({"section"} if heading else set())
    for key, column in _locate_cells(base, base.table.columns).items():
        if key in inherited_keys and key not in filled_keys and base.get_text(key):
            columns[key] = column

    headers_by_key = {_get_custom_key(header): header for header in custom_columns}
    for base_header, column in _locate_cells(base, base.table.custom_columns).items():
        translation = parse_translation_header(base_header)
        # The translation of a text that `row` replaces would be stale.
        is_stale = translation and translation.key != "name" and translation.key in filled_keys
        if is_stale or not normalize_line(column.cells[0]):
            continue
        header = headers_by_key.get(_get_custom_key(base_header), base_header)
        text = normalize_line(custom_columns[header].cells[0]) if header in custom_columns else ""
        if not text:
            custom_columns[header] = column
        elif is_blank_value(text):
            custom_columns[header] = custom_columns[header]._replace(cells=[""])

    composed_table = ComposedTable(
        table.kind,
        table.header_location,
        row_numbers=[table.row_numbers[row.row_index]],
        line_numbers=[table.line_numbers[row.row_index]],
        sections=[heading if "section" in filled_keys else base.table.sections[base.row_index]],
        columns=columns,
        custom_columns=custom_columns,
        hidden_headers=table.hidden_headers,
        invalid_header_keys=table.invalid_header_keys | base.table.invalid_header_keys,
        layers=[*list_layers(row), *list_layers(base)],
    )
    return TableRow(composed_table, 0)


def _locate_cells(row: TableRow, columns: Mapping[str, TextColumn]) -> dict[str, TextColumn]:
    table, index = row
    return {
        key: column._replace(cells=_LocatedCells(column.cells[index], table.get_location(index, column)))
        for key, column in columns.items()
    }


def _get_custom_key(header: str) -> object:
    """`Name (fr)` and `Weapon [FR]` are the same column."""
    return parse_translation_header(header) or header
