"""Replacing the findings of a row whose cells are shifted by one column with a single finding."""

from collections import defaultdict

from madminute.findings import file_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.validation.cell_parser import CalibreFinder, is_valid_for_column
from madminute.validation.libraries.table_rows import ComposedTable
from madminute.validation.parsed_rows import ParsedRows

_MIN_ERROR_COUNT = 4
# The fraction of a row's invalid cells that a shift must make valid.
_MIN_EXPLAINED_RATIO = 0.6
_RIGHT, _LEFT = 1, -1


def collapse_shifted_row_findings(rows: ParsedRows, find_calibre: CalibreFinder) -> None:
    """Replace a row's findings with `ragged-row` if most of its invalid cells are valid in an adjacent column."""
    shifts: dict[SourceLocation, int] = {}
    for index, invalid_keys in rows.invalid_keys.items():
        if len(invalid_keys) >= _MIN_ERROR_COUNT and (
            shift := _detect_column_shift(rows, index, invalid_keys, find_calibre)
        ):
            invalid_keys.update(rows.kind.columns)
            shifts[_get_row_location(rows.get_location(index, "name"))] = shift
    if not shifts:
        return
    findings_by_row: defaultdict[SourceLocation, list[Finding]] = defaultdict(list)
    for finding in rows.findings:
        findings_by_row[_get_row_location(finding.location)].append(finding)
    for row, shift in shifts.items():
        findings_by_row[row] = [_create_shifted_row_finding(findings_by_row[row], shift)]
    rows.findings = [finding for findings in findings_by_row.values() for finding in findings]


def _get_row_location(location: SourceLocation) -> SourceLocation:
    return location._replace(column=None)


def _create_shifted_row_finding(findings: list[Finding], shift: int) -> Finding:
    first_finding = min(findings, key=lambda finding: finding.location.column or 0)
    side, quantifier = ("right", "many") if shift == _RIGHT else ("left", "few")
    problem = file_codes.RAGGED_ROW(
        reason=f"From about here, the row's cells are one column too far {side}.",
        hint=f"Move them back. In a CSV file, look for a separator too {quantifier}.",
    )
    return create_finding(problem, first_finding.location, first_finding.weapon)


def _detect_column_shift(
    rows: ParsedRows, index: int, invalid_keys: set[str], find_calibre: CalibreFinder
) -> int | None:
    table, row = rows.find_table_row(index)
    if isinstance(table, ComposedTable):
        # Its cells come from several files, so they are not adjacent.
        return None
    texts = {
        column.column_index: column.cells[row] for column in (*table.columns.values(), *table.custom_columns.values())
    }
    invalid_columns = {key: column for key, column in table.columns.items() if key in invalid_keys}
    for shift in (_RIGHT, _LEFT):
        explained_count = sum(
            is_valid_for_column(
                rows.kind.columns[key], texts.get(column.column_index + shift, ""), column.unit, find_calibre
            )
            for key, column in invalid_columns.items()
            if column.column_index is not None
        )
        if explained_count >= max(_MIN_ERROR_COUNT, _MIN_EXPLAINED_RATIO * len(invalid_columns)):
            return shift
    return None
