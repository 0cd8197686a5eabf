"""`Finding`, a problem with a source location, and `SourceLocation`."""

from collections.abc import Iterable
from typing import NamedTuple

from madminute.findings.problem import Problem, Severity


def format_column_letters(index: int) -> str:
    """Return the spreadsheet letters for the zero-based column `index`."""
    quotient, remainder = divmod(index, 26)
    prefix = format_column_letters(quotient - 1) if quotient else ""
    return prefix + chr(ord("A") + remainder)


class SourceLocation(NamedTuple):
    """`row` and `line` are one-based, and `column` is zero-based. A location in prose has a `line` but no `row`."""

    file: str
    sheet: str | None = None
    row: int | None = None
    column: int | None = None
    line: int | None = None
    # For a Word document, where `line` is a paragraph number: text that identifies the paragraph.
    passage: str | None = None

    @property
    def cell(self) -> str | None:
        if self.passage:
            return self.passage
        if self.row is not None:
            return f"{format_column_letters(self.column or 0)}{self.row}"
        return None if self.line is None else f"line {self.line}"

    @property
    def sheet_and_cell(self) -> str:
        return "!".join(filter(None, [self.sheet, self.cell]))

    def format_relative_to(self, origin: "SourceLocation") -> str:
        """Return only the cell if `origin` is in the same file and worksheet, and otherwise the full location."""
        if self.cell and (self.file, self.sheet) == (origin.file, origin.sheet):
            return self.cell
        return str(self)

    def __str__(self) -> str:
        return " ".join(filter(None, [self.file, self.sheet_and_cell]))


class Finding(NamedTuple):
    """An error or a warning. `weapon` is the name in the row at `location`, if any."""

    code: str
    severity: Severity
    message: str
    hint: str
    location: SourceLocation
    weapon: str | None = None

    @property
    def file(self) -> str:
        return self.location.file

    @property
    def sheet(self) -> str | None:
        return self.location.sheet

    @property
    def cell(self) -> str | None:
        return self.location.cell

    @property
    def line(self) -> int | None:
        return self.location.line


def create_finding(problem: Problem, location: SourceLocation, weapon: str | None = None) -> Finding:
    return Finding(*problem, location, weapon)


def sort_findings(findings: Iterable[Finding]) -> list[Finding]:
    def get_sort_key(finding: Finding) -> tuple[str, str, int, int, str]:
        location = finding.location
        return (
            location.file,
            location.sheet or "",
            location.row or location.line or 0,
            location.column or 0,
            finding.code,
        )

    return sorted(findings, key=get_sort_key)


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)
