"""The tables of an editor's report, and writing them as a workbook or as CSV."""

import csv
import datetime
import io
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import xlsxwriter

from madminute.config.report_markers import REPORT_TITLE_SUFFIX
from madminute.findings.errors import MadminuteError
from madminute.renderers.jinja.escaping import is_formula_like
from madminute.renderers.workbook import write_text_cell

_MAX_WORKSHEET_ROWS = 1_048_576
_MAX_COLUMN_WIDTH = 50
_LINE_HEIGHT_POINTS, _MAX_ROW_HEIGHT_POINTS = 15, 409
# Text that a spreadsheet program would convert to a date or a different number: `2/20`, `+1`, `007`, `1e3`.
_CONVERTIBLE_TEXT = re.compile(r"[-+0-9][0-9 .]*[-/:eE][-/:0-9 .]+|\+.*|0[0-9]+")


class NumberCell(NamedTuple):
    """A number with its spreadsheet number format, and its text for a terminal or CSV."""

    value: float
    number_format: str
    text: str

    def __str__(self) -> str:
        return self.text


Cell = str | NumberCell


class ReportTable(NamedTuple):
    worksheet_name: str
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()


def create_integer_cell(value: int) -> NumberCell:
    return NumberCell(value, "#,##0", f"{value:,}")


def build_report_workbook(tables: Iterable[ReportTable]) -> bytes:
    """Return an `.xlsx` file with a worksheet for each of `tables`. No cell is a formula."""
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime.datetime(2000, 1, 1)})
        for table in tables:
            _add_worksheet(workbook, table)
    return output.getvalue()


def build_report_csv(table: ReportTable) -> bytes:
    """Return `table` as UTF-8, with an apostrophe before any text that a spreadsheet program would not keep as text."""

    def escape_cell(cell: Cell) -> str:
        if isinstance(cell, str) and (is_formula_like(cell.lstrip()) or _CONVERTIBLE_TEXT.fullmatch(cell)):
            return f"'{cell}"
        return str(cell)

    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerows(map(escape_cell, row) for row in (table.headers, *table.rows))
    return output.getvalue().encode("utf-8-sig")


def _add_worksheet(workbook: Any, table: ReportTable) -> None:
    header_index = len(table.notes) + 2
    last_index, last_column_index = header_index + len(table.rows), len(table.headers) - 1
    if last_index >= _MAX_WORKSHEET_ROWS:
        raise MadminuteError(f"The report has {len(table.rows):,} rows, too many for a worksheet. Use --format json.")
    sheet = workbook.add_worksheet(table.worksheet_name)
    cell_style = {"align": "left", "valign": "top", "text_wrap": True, "bottom": 1, "bottom_color": "#D9D4CB"}
    number_formats = {cell.number_format for row in table.rows for cell in row if isinstance(cell, NumberCell)}
    formats = {code: workbook.add_format(cell_style | {"num_format": code}) for code in ("@", *sorted(number_formats))}
    header_format = workbook.add_format(cell_style | {"num_format": "@", "bold": True, "bg_color": "#EEE9E0"})

    sheet.write_string(0, 0, table.title + REPORT_TITLE_SUFFIX, workbook.add_format({"bold": True, "font_size": 14}))
    note_format = workbook.add_format({"italic": True})
    for row_index, note in enumerate(table.notes, 1):
        write_text_cell(sheet, row_index, 0, note, note_format)
    for column_index, header in enumerate(table.headers):
        # The margin leaves space for the filter button.
        width = max(len(header) + 4, max((len(str(row[column_index])) + 2 for row in table.rows), default=0))
        sheet.set_column(column_index, column_index, min(width, _MAX_COLUMN_WIDTH))
        write_text_cell(sheet, header_index, column_index, header, header_format)
    for row_index, row in enumerate(table.rows, header_index + 1):
        # LibreOffice does not fit the height of a row to its wrapped text.
        if (line_count := max(map(_count_wrapped_lines, row))) > 1:
            sheet.set_row(row_index, min(line_count * _LINE_HEIGHT_POINTS, _MAX_ROW_HEIGHT_POINTS))
        for column_index, cell in enumerate(row):
            if isinstance(cell, NumberCell):
                sheet.write_number(row_index, column_index, cell.value, formats[cell.number_format])
            else:
                write_text_cell(sheet, row_index, column_index, cell, formats["@"])
    sheet.autofilter(header_index, 0, last_index, last_column_index)
    sheet.freeze_panes(header_index + 1, 1)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(header_index)


def _count_wrapped_lines(cell: Cell) -> int:
    # Capitals and digits are wider than the unit of column width.
    width = _MAX_COLUMN_WIDTH - 4
    return sum(len(textwrap.wrap(line, width)) if len(line) > width else 1 for line in str(cell).split("\n"))
