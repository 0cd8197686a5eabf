"""Checking the ammunition and accessory tables."""

from collections.abc import Mapping, Sequence

from madminute.findings import cell_codes
from madminute.findings.problem import Problem
from madminute.readers.tables.table import SourceTable
from madminute.rules.rulebook import Rules
from madminute.validation.parsed_rows import ParsedRows
from madminute.validation.schema_runner import (
    InvalidCell,
    ProblemFactories,
    create_calibre_problem,
    create_duplicate_problem_factory,
    create_not_applicable_problem,
    run_schema,
)
from madminute_schemas.equipment import ACCESSORIES, AMMUNITION
from madminute_schemas.notation.text import normalize_equipment_name, normalize_stat
from madminute_schemas.pandera_schemas import equipment as schemas


def check_equipment(tables: Sequence[SourceTable], rules: Rules, units: Mapping[str, str]) -> list[ParsedRows]:
    """Return a `ParsedRows` for ammunition and one for accessories, omitting a kind that has no rows."""
    row_sets = []
    for kind in (AMMUNITION, ACCESSORIES):
        kind_tables = [table for table in tables if table.kind is kind and table.row_numbers]
        if kind_tables:
            rows = ParsedRows(kind, kind_tables, units, rules.calibre_index.find)
            check_rows = _check_ammunition if kind is AMMUNITION else _check_accessories
            check_rows(rows, rules)
            row_sets.append(rows)
    return row_sets


def _check_ammunition(rows: ParsedRows, rules: Rules) -> None:
    _report_signed_stats(rows)
    index = rules.calibre_index
    first_row_indexes = schemas.map_duplicate_loads_to_first_row(rows.values["name"], rows.values["calibres"], index)

    def create_unknown_calibre_problem(cell: InvalidCell) -> Problem:
        unknown_names = (name for name in cell.value if not index.find(name))
        return create_calibre_problem(
            cell.column, next(unknown_names, rows.get_raw_value(cell.row_index, "calibres")), index
        )

    def create_duplicate_load_problem(cell: InvalidCell) -> Problem:
        first_location = rows.get_location(first_row_indexes[cell.row_index], "name").format_relative_to(
            rows.get_location(cell.row_index, "name")
        )
        return cell_codes.DUPLICATE(value=cell.quoted_value, other=f"{first_location}, for the same calibre")

    problem_factories: ProblemFactories = {
        schemas.find_unknown_calibres: create_unknown_calibre_problem,
        schemas.find_duplicate_loads: create_duplicate_load_problem,
    }
    run_schema(rows, schemas.ammunition_schema(rules.calibres.values()), problem_factories, index)


def _report_signed_stats(rows: ParsedRows) -> None:
    """Report each PEN or DC with a sign, since a load replaces the weapon's value and does not modify it."""
    for key in ("pen", "dc"):
        for index, value in enumerate(rows.values[key]):
            if value is not None and normalize_stat(rows.get_raw_value(index, key)).startswith(("+", "-")):
                problem = cell_codes.CHANGE_FOR_FIGURE(column=key.upper(), value=rows.quote_raw_value(index, key))
                rows.report(problem, index, key)


def _check_accessories(rows: ParsedRows, rules: Rules) -> None:
    problem_factories: ProblemFactories = {
        schemas.find_duplicate_accessories: create_duplicate_problem_factory(normalize_equipment_name),
        schemas.find_names_with_separators: _create_separator_in_name_problem,
    }
    run_schema(rows, schemas.accessory_schema(), problem_factories, rules.calibre_index)


def _create_separator_in_name_problem(cell: InvalidCell) -> Problem:
    reason = "a comma or a semicolon would make two accessories of it under Fitted"
    hint = "Use brackets instead, as in “Telescope (4x)”."
    return create_not_applicable_problem(cell, reason, hint)
