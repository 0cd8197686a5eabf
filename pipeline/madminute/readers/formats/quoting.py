"""Handle unescaped quotation marks in hand-written delimited text."""

import re
from collections.abc import Sequence

from madminute_schemas.notation.vocabularies import TYPES


def escape_leading_quotes(text: str, delimiter: str) -> str:
    """Quote each cell such as `"Baby" Browning`, so that the CSV parser preserves its quotation marks.

    No valid quoted cell matches, because only `delimiter` or a line terminator may follow a closing quotation mark.
    """
    boundary = re.escape(delimiter) + r"\r\n"
    leading_quote_pattern = re.compile(rf'"[^"{boundary}]+" *[^" {boundary}][^{boundary}]*')

    def quote_match_at_cell_start(match: re.Match[str]) -> str:
        start = match.start()
        while start and text[start - 1] == " ":
            start -= 1
        if start and text[start - 1] not in (delimiter, "\r", "\n"):
            return match[0]
        return '"' + match[0].replace('"', '""') + '"'

    return leading_quote_pattern.sub(quote_match_at_cell_start, text)


def has_rows_inside_quotes(row: Sequence[str], delimiter: str) -> bool:
    """Return whether a multi-line cell in `row` appears to contain data rows, as an unclosed quote would cause."""
    boundary = re.escape(delimiter) + r"\r\n"
    # Prose has a space after each comma.
    data_row_pattern = re.compile(rf"[\r\n][^{boundary}]*(?:{re.escape(delimiter)}(?! )[^{boundary}]*){{4}}")
    for cell in row:
        if "\n" not in cell and "\r" not in cell:
            continue
        if data_row_pattern.search(cell):
            return True
        fields = [field.strip() for field in re.split(f"[{boundary}]", cell)]
        has_full_row = cell.count(delimiter) >= len(row) - 1
        is_between_ditto_marks = not fields[0] and not fields[-1]
        if has_full_row and (is_between_ditto_marks or not TYPES.labels.keys().isdisjoint(fields)):
            return True
    return False


def has_quoted_delimiter_cell(row: Sequence[str], delimiter: str) -> bool:
    """Return whether a cell in `row` is only `delimiter`, which is how two adjacent ditto marks are parsed."""
    return delimiter in ",;" and (delimiter in row or f"{delimiter} " in row)
