"""Remove unformatted cells from a large worksheet's XML before it is parsed.

Measured: reading 10,000 weapons takes 4 times the processor time without this filter. It is conservative: an extra cell
costs only time, and a worksheet that is small or has non-standard markup is parsed in full. A search is
fastest if its pattern starts with a letter that is rare in the markup, so a lookbehind matches what precedes that.
"""

import re
from collections.abc import Iterable, Iterator

from madminute.readers.formats.rich_text import PLAIN_FONT
from madminute.readers.formats.xlsx.cells import WorkbookStyles
from madminute.readers.formats.xlsx.styles import FONT_TAGS

MIN_PREFILTER_BYTES = 200_000
# Past this many alternatives, searching is slower than parsing.
_MAX_ALTERNATIVES = 200
_CELLS_PER_ROW = 100
_CELL_START = b'<c r="'
_STANDARD_ROW = re.compile(rb'<row r="[0-9]+"[^<>\']*><c r="')
_NON_STANDARD_CELL = re.compile(rb'<c(?! r=")[\s>]')
_CELL_ELEMENT = re.compile(rb"<c [^>]*?(?:/>|>.*?</c>)", re.DOTALL)
_ROW_TAG = re.compile(rb"(<row [^>]*?)/?>")
_FORMULA_WITHOUT_RESULT = rb"<f\b(?![^<]*(?:</f>)?<v>(?!0?<))"


def filter_worksheet_xml(xml: bytes, workbook_styles: WorkbookStyles) -> bytes:
    """Return `xml` with only the hidden rows and the cells that `scan_cells` may record, or else unchanged."""
    start, end = xml.find(b"<sheetData>"), xml.rfind(b"</sheetData>")
    if (
        len(xml) < MIN_PREFILTER_BYTES
        or start < 0
        or not _has_standard_markup(xml)
        or "0" in workbook_styles.cell_styles
    ):
        return xml

    cell_starts = {
        xml.rfind(_CELL_START, start, offset)
        for offset in _iter_candidate_offsets(xml, workbook_styles)
        if offset < end
    } - {-1}
    cells = [cell[0] for offset in sorted(cell_starts) if (cell := _CELL_ELEMENT.match(xml, offset))]
    chunks = [xml[:start], b"<sheetData>"]
    # The cells keep their own addresses, so any row can hold them.
    for index in range(0, len(cells), _CELLS_PER_ROW):
        chunks += [b"<row>", *cells[index : index + _CELLS_PER_ROW], b"</row>"]
    for offset in _iter_match_offsets(xml, rb'hidden="[1t](?<= hidden=".)'):
        row = _ROW_TAG.match(xml, xml.rfind(b"<", 0, offset))
        if row:
            chunks += [row[1], b"/>"]
    return b"".join([*chunks, xml[end:]])


def _has_standard_markup(xml: bytes) -> bool:
    """Return whether attributes use double quotes, and `r` is the first attribute of every cell."""
    return _STANDARD_ROW.search(xml) is not None and _NON_STANDARD_CELL.search(xml) is None


def _iter_candidate_offsets(xml: bytes, workbook_styles: WorkbookStyles) -> Iterator[int]:
    """Yield an offset in `xml` inside each cell that `scan_cells` may record."""
    yield from _iter_match_offsets(xml, b'm="(?<= vm=")')
    if re.search(b"f(?<=<f)", xml):
        for pattern in (_FORMULA_WITHOUT_RESULT, rb"IMAGE\(", rb"DISPIMG\("):
            yield from _iter_match_offsets(xml, pattern)
    if re.search(b"is>(?<=<is>)", xml):
        for tag in FONT_TAGS:
            yield from _iter_match_offsets(xml, tag)
    if workbook_styles.cell_styles:
        yield from _iter_match_offsets(xml, b' s="%s"' % _build_alternation_pattern(workbook_styles.cell_styles))
    formatted_string_ids = [
        identifier
        for identifier, runs in workbook_styles.rich_strings.items()
        if any(run.font not in (None, PLAIN_FONT) for run in runs)
    ]
    if formatted_string_ids:
        yield from _iter_match_offsets(xml, b"<v>%s<" % _build_alternation_pattern(formatted_string_ids))


def _iter_match_offsets(xml: bytes, pattern: bytes) -> Iterator[int]:
    return (match.start() for match in re.finditer(pattern, xml))


def _build_alternation_pattern(identifiers: Iterable[str]) -> bytes:
    alternatives = [identifier.encode() for identifier in identifiers]
    if len(alternatives) > _MAX_ALTERNATIVES:
        return b"[0-9]+"
    return b"(?:%s)" % b"|".join(alternatives)
