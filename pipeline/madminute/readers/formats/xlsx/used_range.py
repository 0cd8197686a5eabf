"""Shrink a worksheet's used range by removing blank cells.

calamine allocates every cell from A1 to the last, so one space in the last row would take gigabytes. The cells are
removed with a regular expression, because such a worksheet may have a million formatted rows, too many for a tree.
"""

import re
from xml.etree import ElementTree

from madminute.config import limits
from madminute.readers.formats.grid import create_too_large_error
from madminute.readers.formats.xlsx.parts import parse_cell_address

_CELL = re.compile(rb"<(?P<tag>(?:\w+:)?c)(?P<attributes> [^>]*?)(?:/>|>(?P<content>.*?)</(?P=tag)>)", re.DOTALL)
_ADDRESS = re.compile(rb""" r=["']([A-Z]+[0-9]+)""")
_COLUMN_PAST_Z = re.compile(rb' r="([A-Z][A-Z]+)')
_MARKUP_OR_SPACE = re.compile(rb"<[^>]*>|&#(?:10|32|160);|\xc2\xa0|\s")


def is_used_range_too_large(xml: bytes) -> bool:
    last_reference = _find_last_cell_reference(xml)
    row_count = parse_cell_address(last_reference).row if last_reference else 0
    if row_count * limits.MAX_COLUMNS <= limits.MAX_SHEET_CELLS:
        return False
    far_columns = [letters.decode() for letters in set(_COLUMN_PAST_Z.findall(xml))]
    column_count = max(parse_cell_address(f"{letters}1").column for letters in ["Z", *far_columns]) + 1
    return row_count * column_count > limits.MAX_SHEET_CELLS


def remove_blank_cells(xml: bytes, strings_xml: bytes, worksheet_name: str) -> bytes:
    """Return `xml` without blank cells. Raise `UnreadableFileError` if the used range is still too large."""
    strings = ElementTree.fromstring(strings_xml).iterfind("{*}si")
    blank_strings = {b"%d" % index for index, string in enumerate(strings) if not "".join(string.itertext()).strip()}

    def remove_cell_if_blank(cell: re.Match[bytes]) -> bytes:
        value = _MARKUP_OR_SPACE.sub(b"", cell["content"] or b"")
        is_blank = not value or (b't="s"' in cell["attributes"] and value in blank_strings)
        return b"" if is_blank else cell[0]

    xml = _CELL.sub(remove_cell_if_blank, xml)
    xml = re.sub(rb"<(?:\w+:)?dimension [^>]*/>", b"", xml, count=1)
    if is_used_range_too_large(xml):
        hint = f"Delete stray cells far from the table. The last filled cell is {_find_last_cell_reference(xml)}."
        raise create_too_large_error(
            f"The used area of the tab {worksheet_name}", f"{limits.MAX_SHEET_CELLS:,} cells", hint
        )
    return xml


def _find_last_cell_reference(xml: bytes) -> str | None:
    offset = xml.rfind(b"<c ")
    if offset < 0:
        offset = xml.rfind(b":c ")
    match = _ADDRESS.search(xml, offset) if offset >= 0 else None
    return match[1].decode() if match else None
