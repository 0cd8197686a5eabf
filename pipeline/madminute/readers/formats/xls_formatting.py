"""The formatting pass for XLS workbooks."""

import io
from collections.abc import Iterator

import xlrd

from madminute.readers.formats.grid import CellAddress, CellRange
from madminute.readers.formats.number_formats import parse_unit_from_format
from madminute.readers.formats.rich_text import MIN_BOLD_WEIGHT, Font, TextRun, VerticalAlignment
from madminute.readers.formats.worksheet_formatting import CellStyle, WorksheetFormatting
from madminute.readers.formats.xls_records import iter_worksheet_record_info

_VERTICAL_ALIGNMENTS: dict[int, VerticalAlignment] = {1: "raised", 2: "lowered"}


def read_xls_formatting(data: bytes) -> dict[str, WorksheetFormatting]:
    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
        logfile=io.StringIO(),
    )
    fonts = [_convert_font(font) for font in book.font_list]
    units = {
        key: parse_unit_from_format(number_format.format_str or "") for key, number_format in book.format_map.items()
    }
    styles = [CellStyle(fonts[style.font_index], units.get(style.format_key)) for style in book.xf_list]

    formatting_by_worksheet = {}
    for sheet, record_info in zip(book.sheets(), iter_worksheet_record_info(data), strict=True):
        formatting = formatting_by_worksheet[sheet.name] = WorksheetFormatting()
        _record_cell_formatting(sheet, styles, fonts, formatting)
        metadata = formatting.metadata
        metadata.merged_ranges = [
            CellRange(top + 1, left, row_stop, column_stop - 1)
            for top, row_stop, left, column_stop in sheet.merged_cells
        ]
        metadata.image_cells = record_info.image_cells
        metadata.has_conditional_strikethrough = record_info.has_conditional_strikethrough
        metadata.hidden_columns = {index for index, info in sheet.colinfo_map.items() if info.hidden or not info.width}
        if not record_info.is_filtered:
            metadata.hidden_rows = {index + 1 for index, row in sheet.rowinfo_map.items() if row.hidden}
    return formatting_by_worksheet


def _convert_font(font: xlrd.formatting.Font) -> Font:
    return Font(
        is_struck=bool(font.struck_out),
        vertical_alignment=_VERTICAL_ALIGNMENTS.get(font.escapement, "baseline"),
        is_bold=font.weight >= MIN_BOLD_WEIGHT,
        is_italic=bool(font.italic),
    )


def _record_cell_formatting(
    sheet: xlrd.sheet.Sheet, styles: list[CellStyle], fonts: list[Font], formatting: WorksheetFormatting
) -> None:
    for row in range(sheet.nrows):
        for column, cell_type in enumerate(sheet.row_types(row)):
            if cell_type in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                continue
            address = CellAddress(row + 1, column)
            style = styles[sheet.cell_xf_index(row, column)]
            if changes := sheet.rich_text_runlist_map.get((row, column)):
                font_changes = [(offset, fonts[font_index]) for offset, font_index in changes]
                runs = _iter_runs(sheet.cell_value(row, column), style.font, font_changes)
                formatting.record_runs(address, list(runs))
            else:
                formatting.record_font(address, style.font)
            if style.unit and cell_type == xlrd.XL_CELL_NUMBER:
                formatting.record_unit(address, style.unit)


def _iter_runs(text: str, cell_font: Font, font_changes: list[tuple[int, Font]]) -> Iterator[TextRun]:
    """Split `text`, which starts in `cell_font`, at the offsets in `font_changes`. They count UTF-16 code units."""
    encoded = text.encode("utf-16-le")
    start, font = 0, cell_font
    for end, next_font in [*font_changes, (len(encoded) // 2, cell_font)]:
        yield TextRun(encoded[2 * start : 2 * end].decode("utf-16-le"), font)
        start, font = end, next_font
