"""Checking the weapon tables."""

from collections.abc import Mapping, Sequence

from madminute.config.settings import Settings
from madminute.findings import file_codes
from madminute.findings.problem import Problem
from madminute.readers.tables.table import SourceTable
from madminute.rules.rulebook import Rules
from madminute.validation.capacity_dates import report_date_like_capacities
from madminute.validation.fitted_totals import apply_fitted_totals
from madminute.validation.fitted_weapons import resolve_fitted_weapons
from madminute.validation.former_names import check_former_names
from madminute.validation.hints import apply_specific_hints
from madminute.validation.libraries.library_findings import report_unknown_library_weapons
from madminute.validation.parsed_rows import ParsedRows
from madminute.validation.plausibility_checks import report_implausible_stats
from madminute.validation.schema_runner import (
    InvalidCell,
    create_not_applicable_problem,
    get_default_units,
    run_schema,
)
from madminute.validation.shifted_rows import collapse_shifted_row_findings
from madminute.validation.variants import resolve_variants
from madminute.validation.weapon_messages import build_weapon_problem_factories
from madminute_schemas.pandera_schemas.weapons import weapon_schema
from madminute_schemas.weapons import COLUMNS, WEAPONS


def check_weapons(
    tables: Sequence[SourceTable],
    rules: Rules,
    settings: Settings,
    unlisted_count: int,
    library_names: Mapping[str, str],
) -> ParsedRows:
    """The last `unlisted_count` rows of `tables` are library weapons that the book only refers to."""
    rows = ParsedRows(WEAPONS, tables, get_default_units(settings), rules.calibre_index.find)
    if not rows:
        return rows
    rows.listed_count, rows.library_names = len(rows) - unlisted_count, library_names
    if library_names:
        report_unknown_library_weapons(rows)
    _fill_sections_from_headings(rows)
    report_date_like_capacities(rows)
    resolve_fitted_weapons(rows, rules)
    resolve_variants(rows, rules)
    apply_fitted_totals(rows, rules)
    schema = weapon_schema(rules.calibres, [*rules.accessories, *rows.fitted_weapon_indexes])
    frame = run_schema(rows, schema, build_weapon_problem_factories(rules), rules.calibre_index, _report_row_problem)
    collapse_shifted_row_findings(rows, rules.calibre_index.find)
    report_implausible_stats(rows, frame, rules)
    _report_absent_loaders(rows, settings.absent_loaders)
    check_former_names(rows)
    apply_specific_hints(rows, rules)
    return rows


def _fill_sections_from_headings(rows: ParsedRows) -> None:
    headings = (heading for table in rows.tables for heading in table.sections)
    rows.values["section"] = [
        section or heading for section, heading in zip(rows.values["section"], headings, strict=True)
    ]


def _report_row_problem(cell: InvalidCell, problem: Problem) -> None:
    """Report `problem` at `cell` or, if its table lacks `cell.column`, once at the table's header."""
    header, key = cell.column.header, cell.column.key
    if cell.rows.has_column(cell.row_index, key):
        cell.report(problem)
    else:
        reason = f", which the weapon in row {cell.rows.get_location(cell.row_index, key).row} needs"
        hint = f"Add a column headed {header}. {problem.hint}"
        cell.rows.report_at_header(
            file_codes.MISSING_HEADER(column=header, cause=reason, hint=hint), cell.row_index, key
        )


def _report_absent_loaders(rows: ParsedRows, absent_loaders: Sequence[str]) -> None:
    for index, loader in enumerate(rows.values["loader"]):
        if loader in absent_loaders:
            cell = InvalidCell(rows, index, COLUMNS["loader"])
            hint = "Change it, or take it out of absent_loaders in madminute.toml and any Absent loader table."
            cell.report(create_not_applicable_problem(cell, "the book lists that loader as absent", hint))
