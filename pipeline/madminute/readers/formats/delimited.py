"""CSV, TSV and other delimited text."""

import _csv
import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from madminute.config import limits
from madminute.findings import file_codes
from madminute.readers.formats.grid import DelimitedSource, Grid, UnreadableFileError, create_too_large_error
from madminute.readers.formats.quoting import escape_leading_quotes, has_quoted_delimiter_cell, has_rows_inside_quotes
from madminute.readers.tables.headers import detect_table_kind, map_header_keys

_DELIMITERS = ",;\t|"
_HEADER_SEARCH_CHARACTERS, _HEADER_SEARCH_ROWS = 100_000, 200
_SEP_DIRECTIVE = re.compile(r'"?sep=(.)"?[ \t]*\r?\n', re.IGNORECASE)
# Appended to the text as an extra row. If it is parsed as part of a cell, a quotation mark is unclosed.
_END_SENTINEL = "\ufffe"


def _create_csv_reader(text: str, delimiter: str) -> "_csv.Reader":
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _iter_header_keys(text: str, delimiter: str) -> Iterator[list[str]]:
    """Yield the column keys of each header row near the start of `text`."""
    for row in islice(_create_csv_reader(text[:_HEADER_SEARCH_CHARACTERS], delimiter), _HEADER_SEARCH_ROWS):
        if len(row) > 1 and (kind := detect_table_kind(row)):
            yield list(map_header_keys(kind, row).values())


def detect_delimiter(text: str) -> str | None:
    """Return the delimiter that yields the most known headers in the first header row, or None if none does."""
    header_counts = {delimiter: len(next(_iter_header_keys(text, delimiter), [])) for delimiter in _DELIMITERS}
    best = max(header_counts, key=lambda delimiter: header_counts[delimiter])
    return best if header_counts[best] else None


def has_name_and_type_headers(text: str) -> bool:
    return any(
        "name" in keys and "type" in keys for delimiter in _DELIMITERS for keys in _iter_header_keys(text, delimiter)
    )


def read_delimited(text: str, file: str, delimiter: str) -> Grid:
    if text.count(delimiter) > limits.MAX_SHEET_CELLS * 4:
        raise create_too_large_error("The file", f"{limits.MAX_SHEET_CELLS:,} cells")
    source = DelimitedSource(delimiter, text)
    grid = Grid(file, delimited_source=source)
    grid.add_rows(_iter_rows(source))
    return grid


def _iter_rows(source: DelimitedSource) -> Iterator[tuple[int, list[str]]]:
    """Yield each row number with its cells, and set `source.line_numbers` and `source.unterminated_row`."""
    text, delimiter = source.text, source.delimiter
    first_line_number = 1
    # Excel hides a first line such as `sep=;`, so its rows are numbered from the next.
    if directive := _SEP_DIRECTIVE.match(text):
        text, first_line_number = text[directive.end() :], 2
    has_final_newline = text.endswith(("\n", "\r"))
    sentinel_row = _END_SENTINEL if has_final_newline else f"\n{_END_SENTINEL}"
    reader = _create_csv_reader(escape_leading_quotes(text, delimiter) + sentinel_row, delimiter)

    # One search of `text` avoids the per-row check for most files.
    may_have_quoted_delimiter = f'"{delimiter}"' in text or f'"{delimiter} "' in text
    line_number = first_line_number
    try:
        for row_number, row in enumerate(reader, 1):
            if row == [_END_SENTINEL]:
                source.unterminated_row = None if has_final_newline else row_number - 1
                return
            next_line_number = first_line_number + reader.line_num
            if next_line_number > line_number + 1 and (
                _END_SENTINEL in row[-1] or has_rows_inside_quotes(row, delimiter)
            ):
                raise _create_unclosed_quote_error("the rows after it", line_number)
            if may_have_quoted_delimiter and has_quoted_delimiter_cell(row, delimiter):
                raise _create_unclosed_quote_error("the next cell", line_number)
            source.line_numbers[row_number] = line_number
            yield row_number, row
            line_number = next_line_number
    except csv.Error:
        hint = "Shorten it, or close the quotation mark that opens it."
        raise create_too_large_error(
            f"A cell on line {line_number}", f"{limits.MAX_CELL_CHARACTERS:,} characters", hint
        ) from None


def _create_unclosed_quote_error(consumed_content: str, line_number: int) -> UnreadableFileError:
    reason = f"A quotation mark opens in this row and is not closed, so it swallows {consumed_content}."
    hint = "Close it or delete it. If it is a ditto mark, type the value. If the file was cut off, save it again."
    return UnreadableFileError(file_codes.RAGGED_ROW(reason=reason, hint=hint), line_number)
