"""Parse the XLS records that xlrd ignores: filters, images and conditional formats. Names follow [MS-XLS]."""

import io
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field

from xlrd import compdoc

from madminute.readers.formats.grid import CellAddress

_BOF, _EOF = 0x0809, 0x000A
_BOUND_SHEET = 0x0085
_CF = 0x01B1
_FILTER_MODE = 0x009B
_MSO_DRAWING = 0x00EC
_OBJ = 0x005D
_RECORD_HEADER = struct.Struct("<HH")
_WORKSHEET, _IMAGE_OBJECT = 0, 8
# The header of an OfficeArtClientAnchorSheet. It is followed by flags, the left column, an offset and the top row.
_ANCHOR_HEADER = b"\x00\x00\x10\xf0\x12\x00\x00\x00"
_ANCHOR = struct.Struct("<8x2xH2xH")
# Fields of a CF record: the modified format properties, the font flags, and the mask of ignored font flags.
_CONDITIONAL_FONT = struct.Struct("<6xI2x68xI16xI")
_CHANGES_FONT, _STRIKE = 1 << 26, 1 << 7


@dataclass
class WorksheetRecordInfo:
    is_filtered: bool = False
    has_conditional_strikethrough: bool = False
    image_cells: set[CellAddress] = field(default_factory=set)


def iter_worksheet_record_info(data: bytes) -> Iterator[WorksheetRecordInfo]:
    """Yield one `WorksheetRecordInfo` per worksheet, in workbook order."""
    document = compdoc.CompDoc(data, logfile=io.StringIO(), ignore_workbook_corruption=True)
    stream = document.get_named_stream("Workbook") or document.get_named_stream("Book")
    for record_type, content in _iter_records(stream, 0):
        if record_type == _BOUND_SHEET:
            start, sheet_type = struct.unpack_from("<IxB", content)
            if sheet_type == _WORKSHEET:
                yield _parse_worksheet_records(stream, start)


def _parse_worksheet_records(stream: bytes, start: int) -> WorksheetRecordInfo:
    record_info = WorksheetRecordInfo()
    # A drawing record gives a shape's position, and the following object record gives its type.
    anchor = None
    for record_type, content in _iter_records(stream, start):
        if record_type == _FILTER_MODE:
            record_info.is_filtered = True
        elif record_type == _CF:
            record_info.has_conditional_strikethrough |= _is_strikethrough_rule(content)
        elif record_type == _MSO_DRAWING:
            anchor = _parse_anchor(content)
        elif record_type == _OBJ and anchor and struct.unpack_from("<4xH", content) == (_IMAGE_OBJECT,):
            record_info.image_cells.add(anchor)
    return record_info


def _is_strikethrough_rule(rule: bytes) -> bool:
    if len(rule) < _CONDITIONAL_FONT.size:
        return False
    changes, font_flags, ignored_flags = _CONDITIONAL_FONT.unpack_from(rule)
    return bool(changes & _CHANGES_FONT and font_flags & ~ignored_flags & _STRIKE)


def _parse_anchor(drawing: bytes) -> CellAddress | None:
    offset = drawing.rfind(_ANCHOR_HEADER)
    if offset < 0:
        return None
    column, row = _ANCHOR.unpack_from(drawing, offset)
    return CellAddress(row + 1, column)


def _iter_records(stream: bytes, offset: int) -> Iterator[tuple[int, bytes]]:
    """Yield the type and content of each record from the BOF at `offset` to its matching EOF. Charts nest a pair."""
    depth = 0
    while offset + _RECORD_HEADER.size <= len(stream):
        record_type, size = _RECORD_HEADER.unpack_from(stream, offset)
        offset += _RECORD_HEADER.size
        yield record_type, stream[offset : offset + size]
        offset += size
        if record_type == _BOF:
            depth += 1
        elif record_type == _EOF:
            depth -= 1
            if depth <= 0:
                return
