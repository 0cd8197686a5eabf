"""Collapsing many similar findings in one column into one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from madminute.findings.finding import Finding, SourceLocation
from madminute.findings.messages import format_list
from madminute_schemas.notation.text import is_blank_value

if TYPE_CHECKING:
    # `--help` imports this module, and does not need the readers.
    from madminute.readers.tables.table import SourceTable

# A column's findings with one code are collapsed if their count exceeds the threshold for their severity.
_COLLAPSE_THRESHOLDS = {"error": 12, "warning": 6}
_DISPLAYED_COUNT = 2
_MAX_LISTED_CELLS = 8
# In a shorter table, a finding in every row does not indicate a problem with the column.
_MIN_COLUMN_ROWS = 3


class DisplayedFinding(NamedTuple):
    finding: Finding
    # A summary of the findings that were collapsed into this one.
    collapsed_summary: str | None = None


def collapse_findings(findings: Sequence[Finding], tables: Sequence["SourceTable"]) -> list[DisplayedFinding]:
    hidden: set[Finding] = set()
    summaries: dict[Finding, str] = {}
    for first, *rest in _iter_full_column_groups(findings, tables):
        hidden.update(rest)
        summaries[first] = f"The whole column is affected: {len(rest):,} more, down to {rest[-1].cell}."
        if other_codes := sorted({finding.code for finding in rest} - {first.code}):
            summaries[first] += f" Some are {format_list(other_codes)}."

    groups: defaultdict[object, list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding not in hidden and finding not in summaries:
            groups[finding.code, finding.file, finding.sheet, finding.location.column].append(finding)
    for group in groups.values():
        if len(group) > _COLLAPSE_THRESHOLDS[group[0].severity]:
            rest = group[_DISPLAYED_COUNT:]
            hidden.update(set(rest) - set(group[:_DISPLAYED_COUNT]))
            summaries[group[_DISPLAYED_COUNT - 1]] = f"And {len(rest):,} more of this kind{_format_cell_list(rest)}."
    return [DisplayedFinding(finding, summaries.get(finding)) for finding in findings if finding not in hidden]


def _iter_full_column_groups(findings: Sequence[Finding], tables: Sequence["SourceTable"]) -> Iterator[list[Finding]]:
    """Yield the findings of each column in which every non-blank cell has a finding."""
    findings_by_location: dict[SourceLocation, Finding] = {}
    for finding in findings:
        findings_by_location.setdefault(finding.location, finding)
    files_with_findings = {location.file for location in findings_by_location}
    for table in tables:
        # In prose, a finding's location is a line that all the columns share.
        if table.header_location.file not in files_with_findings or table.header_location.row is None:
            continue
        for key in table.columns:
            group = _get_full_column_findings(table, key, findings_by_location)
            # Row-level findings are located in the key column, so findings there must also share a code.
            kinds = {finding.code if key == table.kind.key_column.key else finding.severity for finding in group}
            if len(kinds) == 1 and len(group) >= max(_MIN_COLUMN_ROWS, len(table.row_numbers) / 2):
                yield group


def _get_full_column_findings(
    table: "SourceTable", key: str, findings_by_location: Mapping[SourceLocation, Finding]
) -> list[Finding]:
    """Return the findings in the column `key`, or an empty list if any non-blank cell has none."""
    column, group = table.columns[key], []
    for row, text in enumerate(column.cells):
        if finding := findings_by_location.get(table.get_location(row, column)):
            group.append(finding)
        elif not is_blank_value(text.strip()):
            return []
    return group


def _format_cell_list(findings: Sequence[Finding]) -> str:
    """Return a phrase such as `, at B2, B3`. It is empty if `findings` are about a whole file."""
    cells = [finding.cell for finding in findings if finding.cell]
    phrase = f", at {', '.join(cells[:_MAX_LISTED_CELLS])}" if cells else ""
    return f"{phrase} ... {cells[-1]}" if len(cells) > _MAX_LISTED_CELLS else phrase
