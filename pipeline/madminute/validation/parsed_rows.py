"""All the tables of one kind as one list of rows, parsed column by column."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from madminute.findings import cell_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import quote_value
from madminute.findings.problem import Problem
from madminute.readers.formats.grid import StoredDecimal
from madminute.readers.tables.table import SourceTable
from madminute.readers.tables.translation_columns import normalize_custom_cell, parse_translation_header
from madminute.validation.cell_parser import CalibreFinder, parse_cell
from madminute.validation.libraries.table_rows import ComposedTable
from madminute_schemas.column import Column, TableKind
from madminute_schemas.notation.text import normalize_line

_DATE_CONVERSION_CODES = (cell_codes.DATE_RESTORED.code, cell_codes.DATE_DAMAGED.code)


class VariantInfo(NamedTuple):
    """The values that a variant row inherits from its base row."""

    base_index: int
    # Column key of each inherited cell -> index of the row that contains the value.
    source_rows_by_key: dict[str, int]
    # Which half of ROF is inherited, where only one is: `single-shot` or `automatic`.
    rof_half: str | None
    # The keys of derived stats that are not inherited, because their inputs differ from the base's.
    independent_keys: set[str]
    custom_values: dict[str, str | None]


class ParsedRows:
    """`values` has one list per column key. An invalid cell is None there, and is listed in `invalid_keys`."""

    def __init__(
        self,
        kind: TableKind,
        tables: Sequence[SourceTable],
        default_units: Mapping[str, str],
        find_calibre: CalibreFinder,
    ) -> None:
        """`default_units` maps a column key to the unit of bare numbers under a header with no unit."""
        self.kind, self.tables = kind, tables
        self.values: dict[str, list[Any]] = {key: [] for key in kind.columns}
        self.findings: list[Finding] = []
        # Row index -> column keys of its invalid cells.
        self.invalid_keys: defaultdict[int, set[str]] = defaultdict(set)
        # Row index -> column keys of the implausible values that an override accepts.
        self.accepted_implausible_keys: defaultdict[int, set[str]] = defaultdict(set)
        # Header location -> cell texts that a spreadsheet program converted to dates.
        self.date_texts: defaultdict[SourceLocation, set[str]] = defaultdict(set)
        self.variants: dict[int, VariantInfo] = {}
        # Name -> row index, for each weapon that a Fitted cell names.
        self.fitted_weapon_indexes: dict[str, int] = {}
        # The custom columns that `get_custom_values` omits by default.
        self.withheld_headers: Collection[str] = ()
        # The row and the key that each finding was reported for.
        self.cells_by_finding: dict[Finding, tuple[int, str]] = {}
        # (code, row index, column key) of every problem, including those reported once per table.
        self.reported_problems: set[tuple[str, int, str]] = set()
        self._table_offsets = list(accumulate((len(table.row_numbers) for table in tables), initial=0))
        # The rows from this index onwards are library weapons that the book only refers to.
        self.listed_count = len(self)
        # Case-folded current or former name -> current name, for every library weapon.
        self.library_names: Mapping[str, str] = {}
        self._reported_table_problems: set[tuple[str, str, SourceLocation]] = set()
        # Measured: this cache saves a third of the processor time to check 200 files of 20 weapons.
        self._parse_stat_cached = cache(parse_cell)
        self._find_calibre = find_calibre
        for table in tables:
            for column in kind.columns.values():
                if column.key in table.columns:
                    self._parse_column(
                        table, column, table.columns[column.key].unit or default_units.get(column.key) or None
                    )
                else:
                    self._fill_missing_column(table, column)

    def __len__(self) -> int:
        return self._table_offsets[-1]

    def _parse_column(self, table: SourceTable, column: Column, unit: str | None) -> None:
        values = self.values[column.key]
        start = len(values)
        texts = table.columns[column.key].cells
        if column.notation.is_numeric:
            texts = _pad_stored_decimals(texts)
        parse = parse_cell if column.notation.is_text else self._parse_stat_cached
        values_by_text, problems = dict.fromkeys(texts), {}
        for text in values_by_text:
            values_by_text[text], problem = parse(column, text, unit, self._find_calibre)
            if problem:
                problems[text] = problem
        values += map(values_by_text.__getitem__, texts)
        if not problems:
            return
        for index, text in enumerate(texts, start):
            if text not in problems:
                continue
            problem = problems[text]
            if problem.code in _DATE_CONVERSION_CODES:
                self.date_texts[table.header_location].add(text)
            if values_by_text[text] is None:
                self.invalid_keys[index].add(column.key)
            if problem.code != cell_codes.MISSING_UNIT.code or self._register_table_problem(problem, column.key, table):
                self.report(problem, index, column.key)

    def _fill_missing_column(self, table: SourceTable, column: Column) -> None:
        values = self.values[column.key]
        if column.key in table.invalid_header_keys:
            for index in range(len(values), len(values) + len(table.row_numbers)):
                self.invalid_keys[index].add(column.key)
        values += [None] * len(table.row_numbers)

    def find_table_row(self, index: int) -> tuple[SourceTable, int]:
        table_index = bisect_right(self._table_offsets, index) - 1
        return self.tables[table_index], index - self._table_offsets[table_index]

    def get_location(self, index: int, key: str) -> SourceLocation:
        table, row = self.find_table_row(index)
        return table.get_location(row, table.columns.get(key))

    def list_inheritance_chain(self, index: int) -> list[int]:
        """Return `index`, followed by the row indexes of its bases, nearest first."""
        rows = [index]
        while rows[-1] in self.variants:
            rows.append(self.variants[rows[-1]].base_index)
        return rows

    def list_fitted_weapon_indexes(self, index: int) -> list[int]:
        """Return the distinct row indexes of the weapons that are fitted to row `index`."""
        names = dict.fromkeys(self.values["fitted"][index] or ())
        return [self.fitted_weapon_indexes[name] for name in names if name in self.fitted_weapon_indexes]

    def list_printed_indexes(self) -> list[int]:
        """Return the indexes of the listed rows, followed by those of the library weapons that are fitted to them."""
        indexes = list(range(self.listed_count))
        visited_indexes = set(indexes)
        # A breadth-first search: the loop also visits the indexes that it appends.
        for index in indexes:
            new_indexes = [row for row in self.list_fitted_weapon_indexes(index) if row not in visited_indexes]
            visited_indexes.update(new_indexes)
            indexes += new_indexes
        return indexes

    def get_source_row_index(self, index: int, key: str) -> int:
        """Return the index of the row that supplies `key` for row `index`: that row, or one of its bases."""
        variant = self.variants.get(index)
        return variant.source_rows_by_key.get(key, index) if variant else index

    def get_raw_value(self, index: int, key: str) -> str:
        """Return the unparsed text of a cell, from the base row if it is inherited."""
        table, row = self.find_table_row(self.get_source_row_index(index, key))
        return table.columns[key].cells[row] if key in table.columns else ""

    def quote_raw_value(self, index: int, key: str) -> str:
        return quote_value(self.get_raw_value(index, key))

    def describe_blank_cell(self, index: int, key: str) -> str:
        """Return the message predicate for a cell with no value, quoting a placeholder such as `n/a`."""
        if not normalize_line(self.get_raw_value(index, key)):
            return "is blank"
        return f"is {self.quote_raw_value(index, key)}, which counts as blank"

    def has_column(self, index: int, key: str) -> bool:
        """Return whether the table of row `index` has the column `key`. Always true for a row that inherits."""
        table, _ = self.find_table_row(index)
        return index in self.variants or isinstance(table, ComposedTable) or key in table.columns

    def report(self, problem: Problem, index: int, key: str) -> None:
        """Record `problem` at a cell. An error marks the cell invalid, and clears it unless it is the name."""
        name = self.values[self.kind.key_column.key][index]
        finding = create_finding(problem, self.get_location(index, key), None if name is None else str(name))
        self.findings.append(finding)
        self.cells_by_finding[finding] = (index, key)
        self.reported_problems.add((problem.code, index, key))
        if problem.severity == "error":
            self.invalid_keys[index].add(key)
            if key != self.kind.key_column.key:
                self.values[key][index] = None

    def report_at_header(self, problem: Problem, index: int, key: str) -> None:
        """Record `problem` at the header of the table that contains row `index`, once per code, key and table."""
        table, _ = self.find_table_row(index)
        self.reported_problems.add((problem.code, index, key))
        if self._register_table_problem(problem, key, table):
            self.findings.append(create_finding(problem, table.header_location))
        if problem.severity == "error":
            self.invalid_keys[index].add(key)

    def _register_table_problem(self, problem: Problem, key: str, table: SourceTable) -> bool:
        """Return whether this is the first occurrence of `problem` for `key` in `table`."""
        problem_key = (problem.code, key, table.header_location)
        is_first = problem_key not in self._reported_table_problems
        self._reported_table_problems.add(problem_key)
        return is_first

    def to_records(self) -> list[Any]:
        return list(map(self.kind.row_type._make, zip(*self.values.values(), strict=True)))

    def get_custom_values(self, index: int, withheld_headers: Collection[str] | None = None) -> dict[str, str | None]:
        """Return the row's custom cells by header, without `withheld_headers` (default: `self.withheld_headers`)."""
        if withheld_headers is None:
            withheld_headers = self.withheld_headers
        if index in self.variants:
            cells = self.variants[index].custom_values
        else:
            table, row = self.find_table_row(index)
            cells = {
                header: normalize_custom_cell(header, column.cells[row]) or None
                for header, column in table.custom_columns.items()
            }
        if index >= self.listed_count:
            # An unlisted weapon adds no empty column to the book, and has no Description.
            cells = {header: text for header, text in cells.items() if text and not is_description_header(header)}
        return {header: text for header, text in cells.items() if header not in withheld_headers}


def is_description_header(header: str) -> bool:
    translation = parse_translation_header(header)
    return translation is not None and translation.key == "description"


def _pad_stored_decimals(texts: Sequence[str]) -> Sequence[str]:
    """Append a zero to each `StoredDecimal`, so that its point is not parsed as a thousands separator."""
    if StoredDecimal not in set(map(type, texts)):
        return texts
    return [f"{text}0" if isinstance(text, StoredDecimal) else text for text in texts]
