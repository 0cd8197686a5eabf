"""Read XLSX, XLSM, XLS and ODS workbooks: values with calamine, and formatting in a separate pass."""

import datetime
import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import python_calamine as calamine

from madminute.readers.file_types import XLS_SIGNATURE
from madminute.readers.formats import ods_formatting
from madminute.readers.formats.archive import WorkbookArchive
from madminute.readers.formats.grid import (
    CellRange,
    Grid,
    StoredDecimal,
    UnreadableFileError,
    WorksheetMetadata,
    create_unreadable_error,
)
from madminute.readers.formats.worksheet_formatting import WorksheetFormatting
from madminute.readers.formats.xls_formatting import read_xls_formatting
from madminute.readers.formats.xlsx.worksheets import read_xlsx_formatting

# Spreadsheets keep 15 digits.
_MAX_EXACT_INTEGER = 1e15

# Takes a worksheet name, and returns whether to read that worksheet.
WorksheetFilter = Callable[[str], bool]


class _FormattingPassResult(NamedTuple):
    # Empty if the formatting pass failed.
    formatting_by_worksheet: dict[str, WorksheetFormatting]
    # The workbook to pass to calamine. Blank cells outside the used range may have been removed.
    data: bytes


def read_workbook(path: Path, data: bytes, file: str, should_read_worksheet: WorksheetFilter) -> list[Grid]:
    """Return one grid per sheet. It is empty for a chart sheet, or if `should_read_worksheet` rejects the name."""
    try:
        if data.startswith(XLS_SIGNATURE):
            _raise_if_password_protected(path)
        return list(_iter_grids(_run_formatting_pass(data, should_read_worksheet), file, should_read_worksheet))
    except calamine.PasswordError:
        raise create_unreadable_error(
            "The workbook is protected by a password.", "Save a copy without the password."
        ) from None
    except (calamine.CalamineError, ValueError, OverflowError, OSError):
        raise _create_corrupt_workbook_error() from None
    except BaseException as error:
        # A panic in the Rust reader is no Exception, and its class cannot be imported.
        if type(error).__name__ == "PanicException":
            raise _create_corrupt_workbook_error() from None
        raise


def _raise_if_password_protected(path: Path) -> None:
    """calamine distinguishes an encrypted file from a corrupt one only when it opens a path."""
    try:
        calamine.CalamineWorkbook.from_path(path).close()
    except calamine.PasswordError:
        raise
    except calamine.CalamineError:
        return


def _create_corrupt_workbook_error() -> UnreadableFileError:
    return create_unreadable_error(
        "This is not a workbook that can be read. It may be cut off or damaged, or have cells scattered too far apart.",
        "Open it in your spreadsheet program and save it again as .xlsx.",
    )


def _run_formatting_pass(data: bytes, should_read_worksheet: WorksheetFilter) -> _FormattingPassResult:
    try:
        if data.startswith(XLS_SIGNATURE):
            return _FormattingPassResult(read_xls_formatting(data), data)
        archive = WorkbookArchive(data)
        if not ods_formatting.is_ods(archive):
            formatting_by_worksheet = read_xlsx_formatting(archive, should_read_worksheet)
        elif ods_formatting.is_encrypted(archive):
            raise calamine.PasswordError
        else:
            formatting_by_worksheet = ods_formatting.read_ods_formatting(archive)
        return _FormattingPassResult(formatting_by_worksheet, archive.to_bytes())
    except (UnreadableFileError, calamine.PasswordError):
        raise
    except Exception:
        # The parsers raise arbitrary exception types on unusual input. calamine decides whether the workbook is
        # corrupt.
        return _FormattingPassResult({}, data)


def _iter_grids(
    formatting_pass: _FormattingPassResult, file: str, should_read_worksheet: WorksheetFilter
) -> Iterator[Grid]:
    workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(formatting_pass.data))
    for sheet_info in workbook.sheets_metadata:
        grid = Grid(file, sheet_info.name)
        if sheet_info.typ == calamine.SheetTypeEnum.WorkSheet and should_read_worksheet(sheet_info.name):
            formatting = formatting_pass.formatting_by_worksheet.get(sheet_info.name)
            if formatting is None:
                formatting = WorksheetFormatting(
                    WorksheetMetadata(
                        merged_ranges=_read_calamine_merged_ranges(workbook, sheet_info.name), is_formatting_read=False
                    )
                )
            sheet = workbook.get_sheet_by_name(sheet_info.name, load_merged_cells=False)
            grid.add_rows(_iter_rows(sheet, formatting))
            grid.metadata = formatting.metadata
            grid.metadata.is_hidden |= sheet_info.visible != calamine.SheetVisibleEnum.Visible
        yield grid


def _read_calamine_merged_ranges(workbook: calamine.CalamineWorkbook, worksheet_name: str) -> list[CellRange]:
    """The fallback for a failed formatting pass. It parses the worksheet again, and does not support ODS."""
    try:
        ranges = workbook.get_sheet_by_name(worksheet_name, load_merged_cells=True).merged_cell_ranges
    except calamine.CalamineError:
        return []
    return [CellRange(top + 1, left, bottom + 1, right) for (top, left), (bottom, right) in ranges]


def _iter_rows(sheet: calamine.CalamineSheet, formatting: WorksheetFormatting) -> Iterator[tuple[int, list[str]]]:
    if sheet.start is None:
        return
    # calamine leaves out leading empty columns, but not leading empty rows.
    margin = [""] * sheet.start[1]
    blank_row = [""] * sheet.width
    rows_with_overrides = formatting.text_overrides.keys() | formatting.units.keys()
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for row_number, row in enumerate(rows, 1):
        if row == blank_row and row_number not in rows_with_overrides:
            continue
        cells = margin + [cell if type(cell) is str else _format_cell_value(cell) for cell in row]
        if row_number in rows_with_overrides:
            formatting.apply_to_row(row_number, cells)
            rows_with_overrides.remove(row_number)
        yield row_number, cells
    # Rows after calamine's last row may contain formulas with no stored result.
    for row_number in sorted(rows_with_overrides):
        cells = []
        formatting.apply_to_row(row_number, cells)
        yield row_number, cells


def _format_cell_value(value: object) -> str:
    if type(value) is float:
        if value.is_integer() and abs(value) < _MAX_EXACT_INTEGER:
            return str(int(value))
        text = f"{value:.15g}"
        has_three_decimals = text[-4:-3] == "."
        return StoredDecimal(text) if has_three_decimals else text
    if isinstance(value, calamine.CellError):
        return value.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)
