"""The readers' results: tables of text cells with source locations."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from madminute.findings.finding import Finding, SourceLocation, format_column_letters
from madminute_schemas.column import TableKind
from madminute_schemas.equipment import EQUIPMENT_TABLES
from madminute_schemas.rule_tables import ABSENT_LOADERS, RULE_TABLES
from madminute_schemas.weapons import WEAPONS

TABLE_KINDS = (WEAPONS, *EQUIPMENT_TABLES, *RULE_TABLES, ABSENT_LOADERS)


def normalize_custom_header(header: str) -> str:
    """Ignore case and spacing. Symbols are significant, so `Cost £` and `Cost $` are different columns."""
    return "".join(header.casefold().split())


class TextColumn(NamedTuple):
    # None in prose, which has lines but no columns.
    column_index: int | None
    cells: Sequence[str]
    # A unit or currency that the header names.
    unit: str | None = None


class Heading(NamedTuple):
    text: str
    location: SourceLocation


@dataclass
class SourceTable:
    kind: TableKind
    header_location: SourceLocation
    # For each entry: its row (None in prose), its line (None in a workbook) and the heading above it.
    row_numbers: list[int | None] = field(default_factory=list)
    line_numbers: list[int | None] = field(default_factory=list)
    sections: list[str | None] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    columns: dict[str, TextColumn] = field(default_factory=dict)
    custom_columns: dict[str, TextColumn] = field(default_factory=dict)
    # The keys of `custom_columns` whose columns are hidden in the worksheet.
    hidden_headers: set[str] = field(default_factory=set)
    # The keys of columns whose header already has a finding. Their absence is not reported again.
    invalid_header_keys: set[str] = field(default_factory=set)
    # Key in `columns` -> header, for each free-text column that was read from a header such as `Notes (public)`.
    qualified_headers: dict[str, str] = field(default_factory=dict)
    _normalized_custom_headers: set[str] = field(default_factory=set)

    def add_custom_column(self, header: str, column: TextColumn) -> None:
        """Add `column` under `header`, with its column letters appended if `header` is a duplicate."""
        normalized_header = normalize_custom_header(header)
        if normalized_header in self._normalized_custom_headers:
            header += f" ({format_column_letters(column.column_index or 0)})"
        self._normalized_custom_headers |= {normalized_header, normalize_custom_header(header)}
        self.custom_columns[header] = column

    def get_raw_header(self, header: str) -> str:
        """Return a key of `custom_columns` without the column letters that are appended to a duplicate header."""
        return header.removesuffix(f" ({format_column_letters(self.custom_columns[header].column_index or 0)})")

    def iter_cells(self) -> Iterator[tuple[str, Callable[[], SourceLocation]]]:
        """Yield the text of each cell and heading, with a function that returns its location."""
        for column in (*self.columns.values(), *self.custom_columns.values()):
            for index, text in enumerate(column.cells):
                yield text, partial(self.get_location, index, column)
        for heading in self.headings:
            yield heading.text, partial(SourceLocation._make, heading.location)

    @property
    def names(self) -> Sequence[str]:
        """The cells of the key column, or an empty tuple if that column is missing."""
        column = self.columns.get(self.kind.key_column.key)
        return column.cells if column else ()

    def get_location(self, index: int, column: TextColumn | None) -> SourceLocation:
        """Return the location of entry `index` in `column`, or in the key column if `column` is None."""
        column = column or self.columns.get(self.kind.key_column.key)
        column_index = column.column_index if column else self.header_location.column
        return SourceLocation(
            self.header_location.file,
            self.header_location.sheet,
            self.row_numbers[index],
            column_index,
            self.line_numbers[index],
        )


@dataclass
class ReadResult:
    """The tables and findings from a worksheet, a file or a project."""

    tables: list[SourceTable] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    # The worksheets, files and columns that were not read, or contain no table.
    skipped: list[str] = field(default_factory=list)
    # The path of each file that contains a table, keyed by its name in findings.
    files: dict[str, Path] = field(default_factory=dict)

    def merge(self, other: "ReadResult") -> None:
        self.tables += other.tables
        self.findings += other.findings
        self.skipped += other.skipped
        self.files |= other.files
