"""Formatting a plain-text table."""

from collections.abc import Iterator, Sequence


def format_table_lines(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """Yield each of `rows` as an indented line, with the columns aligned."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [str(cell).ljust(width) for cell, width in zip(row, widths, strict=True)]
        yield ("  " + "  ".join(cells)).rstrip()
