"""Writing `.xlsx` workbooks that editors can edit."""

import datetime
import io
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import xlsxwriter

from madminute_schemas.column import Column, TableKind

# Excel's limit on a validation's input message.
_MAX_HELP_LENGTH = 255
_EXTRA_VALIDATED_ROWS = 5000


class WorksheetData(NamedTuple):
    kind: TableKind
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]


def build_workbook(worksheets: Iterable[WorksheetData]) -> bytes:
    """Return an `.xlsx` file. Every cell is text, so that `2/20` is not a date and no cell is a formula."""
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime.datetime(2000, 1, 1)})
        text_format = workbook.add_format({"num_format": "@"})
        header_format = workbook.add_format({"num_format": "@", "bold": True, "bottom": 1, "bg_color": "#EEE9E0"})
        for data in worksheets:
            sheet = workbook.add_worksheet(data.kind.name.capitalize())
            columns_by_header = {column.header: column for column in data.kind.columns.values()}
            for column_index, header in enumerate(data.headers):
                max_length = max((len(row[column_index]) for row in data.rows), default=0)
                sheet.set_column(column_index, column_index, min(48, max(max_length, len(header), 5) + 2), text_format)
                write_text_cell(sheet, 0, column_index, header, header_format)
                if header in columns_by_header:
                    _add_column_validation(
                        sheet, column_index, columns_by_header[header], len(data.rows) + _EXTRA_VALIDATED_ROWS
                    )
            for row_index, row in enumerate(data.rows, 1):
                for column_index, cell in enumerate(row):
                    if cell:
                        write_text_cell(sheet, row_index, column_index, cell, text_format)
            sheet.freeze_panes(1, 1)
            sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return output.getvalue()


def write_text_cell(sheet: Any, row: int, column: int, text: str, cell_format: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such a string for rich-text XML of its own and leaves it unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], cell_format)
    else:
        sheet.write_string(row, column, text, cell_format)


def _add_column_validation(sheet: Any, column_index: int, column: Column, last_row: int) -> None:
    """Add help text to the header of `column`, and a drop-down list of its codes down to `last_row`."""
    allowed = column.allowed_values_description
    help_text = f"{column.description} {allowed[:1].upper()}{allowed[1:]}".strip()
    help_text = help_text if len(help_text) <= _MAX_HELP_LENGTH else help_text[: _MAX_HELP_LENGTH - 3] + "..."
    sheet.data_validation(
        0, column_index, 0, column_index, {"validate": "any", "input_title": column.header, "input_message": help_text}
    )
    if vocabulary := column.notation.vocabulary:
        # Words and several features may be typed too, so the list only suggests.
        sheet.data_validation(
            1,
            column_index,
            last_row,
            column_index,
            {"validate": "list", "source": list(vocabulary.labels), "show_error": False},
        )
