"""A manuscript's table, independent of its file format."""

from typing import NamedTuple

from madminute.findings.finding import SourceLocation


class Cell(NamedTuple):
    # Paragraphs and line breaks within the cell are separated by newlines.
    text: str
    location: SourceLocation


Row = list[Cell]


class Grid(NamedTuple):
    rows: list[Row]


def get_texts(row: Row) -> list[str]:
    """Return the text of each non-empty cell in `row`."""
    return [cell.text for cell in row if cell.text]


def get_cell(row: Row, index: int) -> Cell:
    """Return the cell at `index`, or an empty cell if `row` is too short."""
    return row[index] if index < len(row) else Cell("", row[0].location)
