"""A worksheet or delimited file as rows of text, and the errors raised for unreadable files."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from madminute.config import limits
from madminute.findings import file_codes
from madminute.findings.finding import SourceLocation
from madminute.findings.problem import Problem
from madminute.readers.formats.rich_text import Font, TextRun

# Placeholder for a formula with no stored result, in the style of `#REF!`.
NO_RESULT = "#NO RESULT!"


class CellAddress(NamedTuple):
    """`row` is 1-based, as in a spreadsheet program. `column` is 0-based."""

    row: int
    column: int


class CellRange(NamedTuple):
    """Inclusive bounds, numbered as in `CellAddress`."""

    top: int
    left: int
    bottom: int
    right: int


class StoredDecimal(str):
    """The text of a numeric cell with three decimal places, such as 1.125. Its point is never a thousands separator."""

    __slots__ = ()


def append_unit(number_text: str, unit: str) -> str:
    """Join `number_text` and `unit`. A `StoredDecimal` gains a trailing zero, so that it is not parsed as thousands."""
    if isinstance(number_text, StoredDecimal):
        return f"{number_text}0 {unit}"
    return f"{number_text} {unit}"


class UnreadableFileError(Exception):
    def __init__(self, problem: Problem, line: int | None = None) -> None:
        self.problem = problem
        self.line = line


def create_unreadable_error(reason: str, hint: str) -> UnreadableFileError:
    return UnreadableFileError(file_codes.UNREADABLE_FILE(reason=reason, hint=hint))


def create_too_large_error(
    subject: str, limit: str, hint: str = "Delete what is not needed, or split the file."
) -> UnreadableFileError:
    return UnreadableFileError(file_codes.TOO_LARGE(subject=subject, limit=limit, hint=hint))


@dataclass
class WorksheetMetadata:
    """The formatting of a worksheet that affects how its tables are read."""

    merged_ranges: list[CellRange] = field(default_factory=list)
    # Row number -> column indexes of the cells that are entirely struck through.
    struck_cells: dict[int, set[int]] = field(default_factory=dict)
    # For each cell with bold or italic text: its single font, or its text runs.
    emphasis: dict[CellAddress, Font | list[TextRun]] = field(default_factory=dict)
    image_cells: set[CellAddress] = field(default_factory=set)
    # Manually hidden rows. Rows hidden by a filter are excluded.
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    is_hidden: bool = False
    # Whether a conditional format applies strikethrough. The file does not record which cells match its condition.
    has_conditional_strikethrough: bool = False
    # False if the formatting pass failed, in which case the other fields may be incomplete.
    is_formatting_read: bool = True


@dataclass
class DelimitedSource:
    """The raw text of a delimited file, and the positions of its rows."""

    delimiter: str
    text: str
    # Row number -> number of the line on which the row starts.
    line_numbers: dict[int, int] = field(default_factory=dict)
    # The number of the last row, if it has no line terminator.
    unterminated_row: int | None = None


@dataclass
class Grid:
    file: str
    sheet: str | None = None
    # Row number -> cells. Blank rows are omitted.
    rows: dict[int, list[str]] = field(default_factory=dict)
    metadata: WorksheetMetadata = field(default_factory=WorksheetMetadata)
    # None in a workbook.
    delimited_source: DelimitedSource | None = None

    def add_rows(self, rows: Iterable[tuple[int, list[str]]]) -> None:
        cell_count = 0
        for row_number, row in rows:
            text = "".join(row)
            if not text or text.isspace():
                continue
            self.rows[row_number] = row
            cell_count += len(row)
            if len(text) > limits.MAX_CELL_CHARACTERS and max(map(len, row)) > limits.MAX_CELL_CHARACTERS:
                raise create_too_large_error(
                    f"A cell in row {row_number}", f"{limits.MAX_CELL_CHARACTERS:,} characters", "Shorten it."
                )
            if len(self.rows) > limits.MAX_ROWS or cell_count > limits.MAX_SHEET_CELLS:
                raise create_too_large_error(
                    "The sheet", f"{limits.MAX_ROWS:,} rows or {limits.MAX_SHEET_CELLS:,} cells"
                )

    def get_cell(self, row: int, column: int) -> str:
        cells = self.rows.get(row, ())
        return cells[column] if column < len(cells) else ""

    def get_line_number(self, row: int) -> int | None:
        return self.delimited_source.line_numbers.get(row) if self.delimited_source else None

    def get_location(self, row: int, column: int) -> SourceLocation:
        return SourceLocation(self.file, self.sheet, row, column, self.get_line_number(row))
