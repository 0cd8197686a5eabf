"""Running a pandera schema on rows, and reporting its failures at their cells."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

import pandas as pd

from madminute.config.settings import Settings
from madminute.findings import cell_codes, row_codes
from madminute.findings.messages import format_list, format_suggestion, quote_value
from madminute.findings.problem import Problem
from madminute.validation.parsed_rows import ParsedRows
from madminute_schemas.column import Column
from madminute_schemas.notation.calibres import CalibreIndex, is_ambiguous_decimal
from madminute_schemas.notation.text import normalize_key
from madminute_schemas.notation.vocabularies import Vocabulary
from madminute_schemas.pandera_schemas.dataframes import build_dataframe
from madminute_schemas.pandera_schemas.failures import SchemaFailure, collect_failures
from madminute_schemas.pandera_schemas.schema_builder import RowCheck, Schema

# The serial numbers of the dates from 2000 to 2099.
_DATE_SERIALS = range(36_526, 73_051)
_FREE_TEXT_KEYS = {"section", "notes", "source", "image", "meaning", "description", "formerly", "based_on"}


class InvalidCell(NamedTuple):
    """A cell that fails a check."""

    rows: ParsedRows
    row_index: int
    column: Column

    @property
    def value(self) -> Any:
        return self.rows.values[self.column.key][self.row_index]

    @property
    def quoted_value(self) -> str:
        """The raw value in quotation marks or, for a WT or Price that `Fitted` adjusted, the adjusted total."""
        key, source_row = self.column.key, self.rows.get_source_row_index(self.row_index, self.column.key)
        if key in ("wt", "price") and self.value and self.value != self.rows.values[key][source_row]:
            return quote_value(self.column.notation.format_value(self.value))
        return self.rows.quote_raw_value(self.row_index, self.column.key)

    def get_row_value(self, key: str) -> Any:
        return self.rows.values[key][self.row_index]

    def report(self, problem: Problem) -> None:
        self.rows.report(problem, self.row_index, self.column.key)


# By row check, the function that creates the problem for a cell that fails it.
ProblemFactories = Mapping[RowCheck[Any], Callable[[InvalidCell], Problem]]


def get_default_units(settings: Settings) -> dict[str, str]:
    """Map column keys to the unit of bare numbers, for tables whose header names no unit."""
    return {"wt": settings.weight_unit, "price": settings.currency}


def run_schema(
    rows: ParsedRows,
    schema: Schema,
    problem_factories: ProblemFactories,
    calibres: CalibreIndex,
    report_row_problem: Callable[[InvalidCell, Problem], None] = InvalidCell.report,
) -> pd.DataFrame:
    """Report each failure of `schema` in `rows`, and return the frame that was validated.

    The frame has the required columns and those present in any table, except free-text columns.
    """
    keys = {rows.kind.key_column.key, *rows.kind.required}.union(*(table.columns for table in rows.tables))
    keys -= _FREE_TEXT_KEYS
    frame = build_dataframe(rows.kind, {key: values for key, values in rows.values.items() if key in keys})
    for failure in collect_failures(schema, frame):
        for cell in iter_invalid_cells(rows, failure):
            if failure.row_check is None:
                cell.report(_create_column_problem(cell, calibres))
            else:
                report_row_problem(cell, problem_factories[failure.row_check](cell))
    return frame


def iter_invalid_cells(rows: ParsedRows, failure: SchemaFailure) -> Iterator[InvalidCell]:
    """Yield the cells of `failure`, except where the cell or a dependency of the check is already invalid."""
    involved_keys = {failure.key, *failure.row_check.dependency_keys} if failure.row_check else {failure.key}
    for row_index in failure.row_indexes:
        if involved_keys.isdisjoint(rows.invalid_keys.get(row_index, ())):
            yield InvalidCell(rows, row_index, rows.kind.columns[failure.key])


def report_missing_currency(row_sets: Iterable[ParsedRows]) -> None:
    """Report the first price in `row_sets` that has no currency."""
    for rows in row_sets:
        for index, price in enumerate(rows.values["price"]):
            is_entered_here = price is not None and rows.get_source_row_index(index, "price") == index
            if is_entered_here and not price.currency and "price" not in rows.invalid_keys.get(index, ()):
                rows.report(cell_codes.NO_CURRENCY(value=rows.quote_raw_value(index, "price")), index, "price")
                return


def create_missing_value_problem(cell: InvalidCell, reason: str, hint: str = "") -> Problem:
    column = cell.column
    state = cell.rows.describe_blank_cell(cell.row_index, column.key)
    default_hint = (
        f"Fill it in: {column.allowed_values_description}." if column.allowed_values_description else "Fill it in."
    )
    return row_codes.MISSING_VALUE(column=column.header, state=state, cause=reason, hint=hint or default_hint)


def create_not_applicable_problem(cell: InvalidCell, reason: str, hint: str) -> Problem:
    return row_codes.NOT_APPLICABLE(column=cell.column.header, value=cell.quoted_value, cause=reason, hint=hint)


def create_duplicate_problem_factory(normalize_name: Callable[[Any], str]) -> Callable[[InvalidCell], Problem]:
    """Return a factory for `duplicate` problems that cite the first row whose `normalize_name` result is equal."""

    # Without this cache, the time would be quadratic in the number of duplicates.
    @cache
    def index_first_rows(rows: ParsedRows) -> dict[str, int]:
        first_indexes: dict[str, int] = {}
        for row_index, name in enumerate(rows.values[rows.kind.key_column.key]):
            if name is not None:
                first_indexes.setdefault(normalize_name(name), row_index)
        return first_indexes

    def create_duplicate_problem(cell: InvalidCell) -> Problem:
        rows, key = cell.rows, cell.column.key
        first_location = rows.get_location(index_first_rows(rows)[normalize_name(cell.value)], key)
        return cell_codes.DUPLICATE(
            value=cell.quoted_value, other=first_location.format_relative_to(rows.get_location(cell.row_index, key))
        )

    return create_duplicate_problem


def _create_column_problem(cell: InvalidCell, calibres: CalibreIndex) -> Problem:
    """Describe a blank required cell, an out-of-range value, or an unknown code or calibre."""
    column = cell.column
    if cell.value is None:
        return create_missing_value_problem(cell, "every row needs one")
    if column.bounds:
        return _create_out_of_range_problem(column, cell.quoted_value)
    if column.notation.vocabulary:
        return _create_unknown_code_problem(column, column.notation.vocabulary, cell.value, cell.quoted_value)
    return create_calibre_problem(column, cell.value, calibres)


def _create_out_of_range_problem(column: Column, quoted_value: str) -> Problem:
    hint = f"Type a value {column.allowed_values_description}."
    text = quoted_value.strip("“”")
    if text.isdecimal() and len(text) == 5 and int(text) in _DATE_SERIALS:
        hint = f"This may be a date's serial number: format the column as Text and type it again. {hint}"
    elif column.key == "rof" and column.derived_from:
        hint += " A real rate in rounds a minute goes in a column headed RPM."
    return cell_codes.OUT_OF_RANGE(column=column.header, value=quoted_value, hint=hint)


def _create_unknown_code_problem(column: Column, vocabulary: Vocabulary, value: Any, quoted_value: str) -> Problem:
    codes_by_word = {spelling: code for spelling, code in vocabulary.codes_by_spelling.items() if len(spelling) > 2}
    suggestion = format_suggestion(normalize_key(vocabulary.find_first_unknown(value) or ""), codes_by_word)
    return cell_codes.UNKNOWN_CODE(
        column=column.header, value=quoted_value, suggestion=suggestion, allowed=column.allowed_values_description
    )


def create_calibre_problem(column: Column, raw_value: str, calibres: CalibreIndex) -> Problem:
    message_fields = {"column": column.header, "value": quote_value(raw_value)}
    if candidates := calibres.find_by_bare_diameter(raw_value):
        reason = "which is only a diameter"
        if is_ambiguous_decimal(raw_value):
            reason = f"a number that a spreadsheet makes of both {raw_value[1:]} and {raw_value[1:]}0"
        return cell_codes.AMBIGUOUS_CALIBRE(**message_fields, cause=reason, candidates=format_list(candidates))
    similar = calibres.find_similar(raw_value[:60])
    return cell_codes.UNKNOWN_CALIBRE(
        **message_fields, suggestion=f"Did you mean {format_list(similar)}? " if similar else ""
    )
