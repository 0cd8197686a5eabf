"""The fonts and number formats of an XLSX workbook, and its rich text."""

import io
import re
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from madminute.readers.formats.number_formats import parse_unit_from_format
from madminute.readers.formats.rich_text import PLAIN_FONT, Font, TextRun, VerticalAlignment
from madminute.readers.formats.worksheet_formatting import CellStyle
from madminute.readers.formats.xlsx.parts import is_true

# Patterns for the elements that `parse_font` reads.
FONT_TAGS = (b"strike", b"vertAlign", b"<[bi][ />]")
_VERTICAL_ALIGNMENTS: dict[str | None, VerticalAlignment] = {"superscript": "raised", "subscript": "lowered"}
# The escape for a character that is invalid in XML, such as _x000D_ for a carriage return.
_ESCAPED_CHARACTER = re.compile("_x(00[0-9A-Fa-f]{2})_")


class StoredRun(NamedTuple):
    text: str
    # None if the run inherits the cell's font, as the first run does in files saved by Excel.
    font: Font | None

    def resolve_font(self, cell_font: Font) -> TextRun:
        return TextRun(self.text, self.font or cell_font)


def parse_font(properties: Element) -> Font:
    def is_set(tag: str) -> bool:
        element = properties.find("{*}" + tag)
        return element is not None and is_true(element.get("val", "true"))

    alignment = properties.find("{*}vertAlign")
    return Font(
        is_struck=is_set("strike"),
        vertical_alignment="baseline"
        if alignment is None
        else _VERTICAL_ALIGNMENTS.get(alignment.get("val"), "baseline"),
        is_bold=is_set("b"),
        is_italic=is_set("i"),
    )


def find_strikethrough_format_ids(root: Element) -> set[str]:
    """Return the `dxfId` of each conditional format that applies strikethrough."""
    formats = enumerate(root.iterfind("{*}dxfs/{*}dxf"))
    return {str(index) for index, dxf in formats for font in dxf.iterfind("{*}font") if parse_font(font).is_struck}


def parse_significant_styles(root: Element) -> dict[str, CellStyle]:
    """Return the cell styles that have a unit or a non-plain font, keyed by the `s` attribute of cells."""
    fonts = {str(index): parse_font(font) for index, font in enumerate(root.iterfind("{*}fonts/{*}font"))}
    units = {
        number_format.get("numFmtId"): parse_unit_from_format(number_format.get("formatCode", ""))
        for number_format in root.iterfind("{*}numFmts/{*}numFmt")
    }
    styles = {}
    for index, element in enumerate(root.iterfind("{*}cellXfs/{*}xf")):
        style = CellStyle(fonts.get(element.get("fontId", "0"), PLAIN_FONT), units.get(element.get("numFmtId")))
        if style != CellStyle():
            styles[str(index)] = style
    return styles


def parse_runs(string: Element) -> list[StoredRun]:
    """Return the runs of a shared or inline `string`, or an empty list if it is not rich text."""
    runs = []
    for child in string:
        if child.tag.endswith("}r"):
            properties = child.find("{*}rPr")
            font = None if properties is None else parse_font(properties)
            runs.append(StoredRun(_unescape_characters(child.findtext("{*}t", "")), font))
    leading_text = string.findtext("{*}t") if runs else None
    if leading_text:
        runs.insert(0, StoredRun(_unescape_characters(leading_text), None))
    return runs


def parse_rich_strings(xml: bytes) -> dict[str, list[StoredRun]]:
    """Return the runs of each rich-text shared string, keyed by its index."""
    strings = {}
    index = 0
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        if element.tag.endswith("}si"):
            if runs := parse_runs(element):
                strings[str(index)] = runs
            index += 1
            element.clear()
    return strings


def _unescape_characters(text: str) -> str:
    return _ESCAPED_CHARACTER.sub(lambda match: chr(int(match[1], 16)), text)
