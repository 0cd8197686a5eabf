"""Read the formatting of each worksheet of an XLSX workbook."""

from collections.abc import Callable, Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from madminute.config import limits
from madminute.readers.formats.archive import WorkbookArchive
from madminute.readers.formats.grid import CellAddress
from madminute.readers.formats.worksheet_formatting import WorksheetFormatting
from madminute.readers.formats.xlsx.cells import WorkbookStyles, scan_cells
from madminute.readers.formats.xlsx.parts import (
    find_parts_by_kind,
    get_relationship_id,
    is_true,
    parse_cell_range,
    read_relationships,
)
from madminute.readers.formats.xlsx.prefilter import filter_worksheet_xml
from madminute.readers.formats.xlsx.styles import (
    find_strikethrough_format_ids,
    parse_rich_strings,
    parse_significant_styles,
)
from madminute.readers.formats.xlsx.used_range import is_used_range_too_large, remove_blank_cells


def read_xlsx_formatting(
    archive: WorkbookArchive, should_read_worksheet: Callable[[str], bool]
) -> dict[str, WorksheetFormatting]:
    """Return the formatting of each worksheet, by name. An oversized used range is shrunk in `archive`."""
    [main_part, *_] = find_parts_by_kind(archive, read_relationships(archive, ""), "officeDocument") or [
        "xl/workbook.xml"
    ]
    workbook = ElementTree.fromstring(archive.read(main_part))
    relationships = read_relationships(archive, main_part)

    def read_shared_part(kind: str) -> bytes:
        for part in (*find_parts_by_kind(archive, relationships, kind), f"xl/{kind}.xml"):
            if part in archive:
                return archive.read(part)
        return b"<none/>"

    strings_xml = read_shared_part("sharedStrings")
    workbook_styles = _parse_workbook_styles(workbook, read_shared_part("styles"), strings_xml)
    formatting_by_worksheet = {}
    for sheet in workbook.iterfind("{*}sheets/{*}sheet"):
        name = sheet.attrib["name"]
        if not should_read_worksheet(name):
            continue
        part = relationships[get_relationship_id(sheet)].part
        xml = archive.read(part)
        if is_used_range_too_large(xml):
            xml = remove_blank_cells(xml, strings_xml, name)
            archive.replace(part, xml)
        formatting_by_worksheet[name] = _read_worksheet_formatting(archive, part, xml, workbook_styles)
    return formatting_by_worksheet


def _parse_workbook_styles(workbook: Element, styles_xml: bytes, strings_xml: bytes) -> WorkbookStyles:
    styles = ElementTree.fromstring(styles_xml)
    has_runs = b"rPr" in strings_xml
    return WorkbookStyles(
        cell_styles=parse_significant_styles(styles),
        strikethrough_format_ids=find_strikethrough_format_ids(styles),
        rich_strings=parse_rich_strings(strings_xml) if has_runs else {},
        is_uncalculated=any(is_true(properties.get("fullCalcOnLoad")) for properties in workbook.iterfind("{*}calcPr")),
    )


def _read_worksheet_formatting(
    archive: WorkbookArchive, part: str, xml: bytes, workbook_styles: WorkbookStyles
) -> WorksheetFormatting:
    formatting = WorksheetFormatting()
    metadata = formatting.metadata
    sheet = scan_cells(filter_worksheet_xml(xml, workbook_styles), workbook_styles, formatting)
    metadata.merged_ranges = [
        parse_cell_range(merge.attrib["ref"]) for merge in sheet.iterfind("{*}mergeCells/{*}mergeCell")
    ]
    metadata.hidden_columns = _find_hidden_columns(sheet)
    rules = sheet.iterfind("{*}conditionalFormatting/{*}cfRule")
    metadata.has_conditional_strikethrough = any(
        rule.get("dxfId") in workbook_styles.strikethrough_format_ids for rule in rules
    )

    relationships = read_relationships(archive, part)
    for drawing in find_parts_by_kind(archive, relationships, "drawing"):
        metadata.image_cells.update(_iter_image_anchors(ElementTree.fromstring(archive.read(drawing))))
    if metadata.hidden_rows:
        tables = [
            ElementTree.fromstring(archive.read(table)) for table in find_parts_by_kind(archive, relationships, "table")
        ]
        for rows in _iter_filtered_row_ranges(sheet, tables):
            metadata.hidden_rows = {row for row in metadata.hidden_rows if row not in rows}
    return formatting


def _find_hidden_columns(sheet: Element) -> set[int]:
    """Return the indexes of the columns that have the `hidden` flag or a width of 0."""
    hidden_columns: set[int] = set()
    for columns in sheet.iterfind("{*}cols/{*}col"):
        if is_true(columns.get("hidden")) or float(columns.get("width", 1)) == 0:
            hidden_columns.update(
                range(max(int(columns.attrib["min"]) - 1, 0), min(int(columns.attrib["max"]), limits.MAX_COLUMNS))
            )
    return hidden_columns


def _iter_image_anchors(drawing: Element) -> Iterator[CellAddress]:
    """Yield the address of the cell under the top left corner of each image in `drawing`."""
    for anchor in drawing:
        corner = anchor.find("{*}from")
        if corner is not None and anchor.find(".//{*}pic") is not None:
            yield CellAddress(int(corner.findtext("{*}row", "0")) + 1, int(corner.findtext("{*}col", "0")))


def _iter_filtered_row_ranges(sheet: Element, tables: list[Element]) -> Iterator[range]:
    """Yield the row range of each active filter. The file does not record which rows the filter itself hides."""
    for parent in (sheet, *tables):
        for auto_filter in parent.iterfind("{*}autoFilter"):
            has_condition = auto_filter.find("{*}filterColumn/*") is not None
            if has_condition:
                area = parse_cell_range(auto_filter.attrib["ref"])
                yield range(area.top + 1, area.bottom + 1)
