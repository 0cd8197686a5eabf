"""The formatting pass for ODS workbooks."""

import io
import re
from itertools import product
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from madminute.config import limits
from madminute.readers.formats.archive import WorkbookArchive
from madminute.readers.formats.grid import NO_RESULT, CellAddress, CellRange, create_too_large_error
from madminute.readers.formats.number_formats import parse_unit_from_display_text
from madminute.readers.formats.ods_styles import STYLE_NAMESPACE, OdsStyles
from madminute.readers.formats.rich_text import PLAIN_FONT
from madminute.readers.formats.worksheet_formatting import WorksheetFormatting

_MANIFEST = "META-INF/manifest.xml"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_DRAW = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_BLANK_STRING = re.compile(
    rb' office:value-type="string"([^<>]*>)<text:p>(?:<text:s\b[^<>]*/>|\s|\xc2\xa0)*</text:p>(?=</table:table-cell>)'
)


def is_ods(archive: WorkbookArchive) -> bool:
    return _MANIFEST in archive


def is_encrypted(archive: WorkbookArchive) -> bool:
    return b"encryption-data" in archive.read(_MANIFEST)


def read_ods_formatting(archive: WorkbookArchive) -> dict[str, WorksheetFormatting]:
    """Return the formatting of each worksheet, by name.

    Whitespace-only cells are emptied in `archive`, so that they do not extend the range that calamine allocates.
    """
    content, blank_cell_count = _BLANK_STRING.subn(rb"\1", archive.read("content.xml"))
    if blank_cell_count:
        archive.replace("content.xml", content)
    styles = OdsStyles()
    if "styles.xml" in archive:
        for style in ElementTree.fromstring(archive.read("styles.xml")).iterfind(f"{{*}}styles/{STYLE_NAMESPACE}style"):
            styles.add(style)

    formatting_by_worksheet = {}
    parser = _WorksheetParser(styles)
    for _, element in ElementTree.iterparse(io.BytesIO(content)):
        if element.tag == f"{_TABLE}table-row":
            parser.add_row(element)
            element.clear()
        elif element.tag == f"{_TABLE}table-column":
            parser.add_column(element)
        elif element.tag == f"{STYLE_NAMESPACE}style":
            styles.add(element)
        elif element.tag == f"{_CALC}condition":
            parser.formatting.metadata.has_conditional_strikethrough |= styles.resolve_font(
                element.get(f"{_CALC}apply-style-name")
            ).is_struck
        elif element.tag == f"{_TABLE}table":
            formatting_by_worksheet[element.get(f"{_TABLE}name", "")] = parser.formatting
            parser = _WorksheetParser(styles)
            element.clear()
    return formatting_by_worksheet


def _read_count_attribute(element: Element, attribute: str) -> int:
    return int(element.get(_TABLE + attribute, 1))


class _WorksheetParser:
    """Collects one worksheet's formatting. ODS rows and cells have no addresses, only an order and repeat counts."""

    def __init__(self, styles: OdsStyles) -> None:
        self.formatting = WorksheetFormatting()
        self._styles = styles
        # Column index -> default cell style name.
        self._column_styles: dict[int, str | None] = {}
        self._next_row = 1
        self._filled_row_count = 0
        self._max_width = 0

    def add_column(self, column: Element) -> None:
        start = len(self._column_styles)
        stop = min(start + _read_count_attribute(column, "number-columns-repeated"), limits.MAX_COLUMNS)
        self._column_styles |= dict.fromkeys(range(start, stop), column.get(f"{_TABLE}default-cell-style-name"))
        if column.get(f"{_TABLE}visibility", "visible") != "visible":
            self.formatting.metadata.hidden_columns.update(range(start, stop))

    def add_row(self, row: Element) -> None:
        rows = range(self._next_row, self._next_row + _read_count_attribute(row, "number-rows-repeated"))
        self._next_row = rows.stop
        filled_cells = []
        columns = range(0)
        for cell in row:
            columns = range(columns.stop, columns.stop + _read_count_attribute(cell, "number-columns-repeated"))
            self._record_layout(cell, CellAddress(rows.start, columns.start))
            if _VALUE_TYPE in cell.attrib or f"{_TABLE}formula" in cell.attrib:
                filled_cells.append((cell, columns))
        if not filled_cells:
            return

        _, last_columns = filled_cells[-1]
        self._raise_if_too_large(rows, last_columns.stop)
        if row.get(f"{_TABLE}visibility") == "collapse":
            self.formatting.metadata.hidden_rows.update(rows)
        row_style = row.get(f"{_TABLE}default-cell-style-name")
        for cell, columns in filled_cells:
            for row_number, column in product(rows, columns):
                style = cell.get(f"{_TABLE}style-name") or row_style or self._column_styles.get(column)
                self._record_content(cell, CellAddress(row_number, column), style)

    def _raise_if_too_large(self, rows: range, width: int) -> None:
        self._filled_row_count += len(rows)
        self._max_width = max(self._max_width, width)
        if self._filled_row_count > limits.MAX_ROWS or rows.stop * self._max_width > limits.MAX_SHEET_CELLS:
            limit = f"{limits.MAX_ROWS:,} rows or {limits.MAX_SHEET_CELLS:,} cells"
            raise create_too_large_error(f"A tab, at row {rows.start:,},", limit)

    def _record_layout(self, cell: Element, address: CellAddress) -> None:
        row_span, column_span = (
            _read_count_attribute(cell, "number-rows-spanned"),
            _read_count_attribute(cell, "number-columns-spanned"),
        )
        if row_span > 1 or column_span > 1:
            self.formatting.metadata.merged_ranges.append(
                CellRange(address.row, address.column, address.row + row_span - 1, address.column + column_span - 1)
            )
        if next(cell.iter(f"{_DRAW}image"), None) is not None:
            self.formatting.metadata.image_cells.add(address)

    def _record_content(self, cell: Element, address: CellAddress, style: str | None) -> None:
        value_type, formula = cell.get(_VALUE_TYPE), cell.get(f"{_TABLE}formula")
        font = self._styles.resolve_font(style)
        has_spans = any(len(paragraph) for paragraph in cell)
        if value_type == "string" and font == PLAIN_FONT and not formula and not has_spans:
            return

        runs = self._styles.parse_cell_runs(cell, font)
        display_text = "".join(run.text for run in runs).strip()
        if formula and "image(" in formula.lower():
            self.formatting.record_in_cell_image(address)
        elif not value_type and not runs:
            self.formatting.record_text(address, NO_RESULT)
        elif cell.get(f"{_CALC}value-type") == "error" or (formula and display_text.startswith(("#", "Err:"))):
            self.formatting.record_text(address, display_text)
        elif value_type == "string":
            self.formatting.record_runs(address, runs)
        elif font.is_struck:
            self.formatting.record_strikethrough(address)
        if value_type in ("currency", "float") and (unit := parse_unit_from_display_text(display_text)):
            self.formatting.record_unit(address, unit)
