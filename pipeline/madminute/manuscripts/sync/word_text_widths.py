"""The text width at each paragraph of a Word document, in twentieths of a point."""

from docx.document import Document
from docx.oxml.ns import qn

from madminute.readers.word.text import Element

# Word's defaults: Letter paper, and a gap of half an inch between columns.
_DEFAULT_PAGE_WIDTH, _DEFAULT_MARGIN, _DEFAULT_COLUMN_GAP = 12240, 1440, 720
_MIN_WIDTH = 1440


class TextWidths:
    def __init__(self, document: Document) -> None:
        self._widths_by_block: dict[Element, int] = {}
        width = _DEFAULT_PAGE_WIDTH - 2 * _DEFAULT_MARGIN
        # A section's properties are stored in its last block.
        for block in reversed(document.element.body):
            section = next(block.iter(qn("w:sectPr")), None)
            if section is not None:
                width = _compute_column_width(section)
            self._widths_by_block[block] = width

    def get_width_at(self, paragraph: Element) -> int:
        return next(
            self._widths_by_block[element]
            for element in (paragraph, *paragraph.iterancestors())
            if element in self._widths_by_block
        )


def _compute_column_width(section: Element) -> int:
    margins, columns = section.find(qn("w:pgMar")), section.find(qn("w:cols"))
    width = _read_int_attribute(section.find(qn("w:pgSz")), "w:w", _DEFAULT_PAGE_WIDTH) - _read_int_attribute(
        margins, "w:gutter", 0
    )
    width -= _read_int_attribute(margins, "w:left", _DEFAULT_MARGIN) + _read_int_attribute(
        margins, "w:right", _DEFAULT_MARGIN
    )
    column_count = max(1, _read_int_attribute(columns, "w:num", 1))
    width = (width - (column_count - 1) * _read_int_attribute(columns, "w:space", _DEFAULT_COLUMN_GAP)) // column_count
    return max(width, _MIN_WIDTH)


def _read_int_attribute(element: Element | None, attribute: str, default: int) -> int:
    """Return `attribute` truncated to an integer. Google Docs writes decimals, which python-docx rejects."""
    integer_part = "" if element is None else element.get(qn(attribute), "").partition(".")[0]
    return int(integer_part) if integer_part.isdecimal() else default
