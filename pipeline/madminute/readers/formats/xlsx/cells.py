"""Parse the rows and cells of an XLSX worksheet."""

import io
import re
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from madminute.readers.formats.grid import NO_RESULT, CellAddress
from madminute.readers.formats.worksheet_formatting import CellStyle, WorksheetFormatting
from madminute.readers.formats.xlsx.parts import is_true, parse_cell_address
from madminute.readers.formats.xlsx.styles import StoredRun, parse_runs

# WPS Office uses DISPIMG for in-cell images.
_IMAGE_FORMULA = re.compile(r"(?<![A-Z_])(?:IMAGE|DISPIMG)\(")
_PLAIN_STYLE = CellStyle()


class WorkbookStyles(NamedTuple):
    """The styles and strings that all worksheets of a workbook share."""

    cell_styles: dict[str, CellStyle]
    rich_strings: dict[str, list[StoredRun]]
    strikethrough_format_ids: set[str]
    # A program that calculates nothing, such as XlsxWriter, sets this and stores 0 for every formula.
    is_uncalculated: bool


class _CellElement(NamedTuple):
    address: CellAddress
    element: Element
    # The worksheet's XML namespace in braces: the prefix of each child tag.
    namespace: str

    def get_child_text(self, tag: str) -> str | None:
        return self.element.findtext(self.namespace + tag)


def scan_cells(xml: bytes, workbook_styles: WorkbookStyles, worksheet_formatting: WorksheetFormatting) -> Element:
    """Record the formatting of each row and cell in `worksheet_formatting`. Return the root, with its rows cleared."""
    row_number = 0
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        if not element.tag.endswith("}row"):
            continue
        namespace = element.tag.removesuffix("row")
        # A row or a cell with no address follows the one before it.
        row_number = int(element.get("r", row_number + 1))
        if is_true(element.get("hidden")):
            worksheet_formatting.metadata.hidden_rows.add(row_number)
        address = CellAddress(row_number, -1)
        for cell in element:
            reference = cell.get("r")
            address = parse_cell_address(reference) if reference else CellAddress(row_number, address.column + 1)
            if len(cell):
                _scan_cell(_CellElement(address, cell, namespace), workbook_styles, worksheet_formatting)
        element.clear()
    # The last end event belongs to the root element.
    return element


def _scan_cell(cell: _CellElement, workbook_styles: WorkbookStyles, worksheet_formatting: WorksheetFormatting) -> None:
    formula = cell.get_child_text("f")
    if _is_in_cell_image(cell, formula):
        worksheet_formatting.record_in_cell_image(cell.address)
        return
    if formula is not None and _is_formula_result_missing(cell, workbook_styles):
        worksheet_formatting.record_text(cell.address, NO_RESULT)

    style = workbook_styles.cell_styles.get(cell.element.get("s", "0"), _PLAIN_STYLE)
    is_number = cell.element.get("t", "n") == "n"
    runs = [] if is_number else _get_cell_runs(cell, workbook_styles)
    if runs:
        worksheet_formatting.record_runs(cell.address, [run.resolve_font(style.font) for run in runs])
    else:
        worksheet_formatting.record_font(cell.address, style.font)
    if style.unit and is_number:
        worksheet_formatting.record_unit(cell.address, style.unit)


def _is_in_cell_image(cell: _CellElement, formula: str | None) -> bool:
    """Detect an image formula, or Excel's Place in Cell, which stores `#VALUE!` with a `vm` attribute."""
    if formula is not None:
        return _IMAGE_FORMULA.search(formula) is not None
    return "vm" in cell.element.attrib and cell.get_child_text("v") == "#VALUE!"


def _is_formula_result_missing(cell: _CellElement, workbook_styles: WorkbookStyles) -> bool:
    # A formula whose result is text has been calculated, even if the text is empty.
    if cell.element.get("t") in ("str", "inlineStr"):
        return False
    result = cell.get_child_text("v")
    return not result or (workbook_styles.is_uncalculated and result == "0")


def _get_cell_runs(cell: _CellElement, workbook_styles: WorkbookStyles) -> list[StoredRun]:
    if cell.element.get("t") == "s":
        return workbook_styles.rich_strings.get(cell.get_child_text("v") or "", [])
    inline = cell.element.find(cell.namespace + "is")
    return [] if inline is None else parse_runs(inline)
